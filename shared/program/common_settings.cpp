#include "shared/program/common_settings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace seeker {

Setting botsSetting(int& bots) {
    return {"bots", integerField(bots, 0, maxShips), "Ships that the server flies", OnReload::AtOnce};
}

Setting botSkillSetting(BotSkill& skill) {
    return {"bot-skill", choiceField(skill, botSkillNames), "How well they fight", OnReload::NewMatch};
}

Setting modeSetting(GameMode& mode) {
    return {"mode", choiceField(mode, modeNames),
            "Everyone for themselves, two teams, capture the flag, or all against waves", OnReload::NewMatch};
}

Setting mapSetting(MapChoice& choice) {
    const auto set = [&choice](const std::string& text) {
        if (text.empty()) throw InputError("expected a map's name or a file");
        choice.nameOrFile = text;
    };
    return {"map",
            {SettingType::Map, "NAME|FILE", choice.nameOrFile, set},
            fmt::format("{}, or a heightmap file", fmt::join(builtInMapNames(), ", ")),
            OnReload::NewMap};
}

std::vector<Setting> heightmapSettings(MapChoice& choice) {
    return {
        {.name = "map-cell",
         .field = numberField(choice.cellM, minMapCellM, maxMapCellM, "M"),
         .help = "Metres between a heightmap's samples",
         .onReload = OnReload::NewMap,
         .usual = "8",
         .defaultNote = "what a survey states; 1 for a version 7 .ter"},
        {"map-height", numberField(choice.heightM, 0, maxMapHeightM, "M"),
         "Height of a heightmap's largest possible sample", OnReload::NewMap},
        {"map-stretch", numberField(choice.stretch, minMapStretch, maxMapStretch, "FACTOR"),
         "Multiplies a heightmap's heights, in metres too", OnReload::NewMap},
        {.name = "map-layout",
         .field = choiceField(choice.layout, mapLayoutNames),
         .help = "What a raw file's bytes or a picture's colours mean",
         .onReload = OnReload::NewMap,
         .defaultNote = "judged from the file"},
    };
}

Setting durationSetting(std::optional<Time>& duration, std::string help, std::string defaultNote) {
    constexpr double secondsPerYear = 365.0 * 24 * 60 * 60;
    return {.name = "seconds",
            .field = secondsField(duration, 0.001, secondsPerYear),
            .help = std::move(help),
            .onReload = OnReload::NeedsRestart,
            .defaultNote = std::move(defaultNote)};
}

Setting passwordSetting(std::string& password, std::string help) {
    return {.name = "password",
            .field = textField(password),
            .help = std::move(help),
            .onReload = OnReload::AtOnce,
            .secretVariable = "SEEKER_PASSWORD"};
}

Flag passwordFlag(std::string& password, std::string help) {
    const Setting setting = passwordSetting(password, std::move(help));
    password = setting.textInEnvironment().value_or(password);
    return flagOf(setting);
}

}  // namespace seeker

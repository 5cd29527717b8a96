#include "client/lab/inspect_command.hpp"

#include <fmt/chrono.h>
#include <spdlog/spdlog.h>

#include <memory>
#include <nlohmann/json.hpp>

#include "shared/content/values.hpp"
#include "shared/content/weapons.hpp"
#include "shared/maps/map_formats.hpp"
#include "shared/maps/maps.hpp"
#include "shared/program/common_settings.hpp"
#include "shared/recording/recording.hpp"

namespace seeker {
namespace {

using Json = nlohmann::ordered_json;

/// JSON holds doubles, in which the float 0.3 would print as 0.30000001192092896.
Json toJson(float value) {
    const std::string shortest = fmt::format("{}", value);
    return parseNumber(shortest, std::numeric_limits<double>::lowest(), std::numeric_limits<double>::max());
}

Json toJson(bool value) {
    return value;
}

Json toJson(std::int32_t value) {
    return value;
}

Json describeWeapons(const WeaponFile& file) {
    Json weapons = Json::object();
    for (const Weapon& weapon : file.weapons) {
        Json& fields = weapons[weapon.name];
        for (const WeaponField& field : weaponFields()) {
            fields[std::string(field.key)] =
                std::visit([&weapon](auto member) { return toJson(weapon.*member); }, field.member);
        }
        fields["colour"] = fmt::format("#{:06x}", weapon.colour);
    }
    return {{"weapons", weapons}};
}

Json describeMap(const MapReading& reading) {
    for (const std::string& warning : reading.warnings) spdlog::warn(warning);
    const Terrain& terrain = reading.terrain;
    return {{"columns", terrain.shape().columns},
            {"rows", terrain.shape().rows},
            {"cell", toJson(terrain.shape().cellM)},
            {"min_height", toJson(terrain.minHeightM())},
            {"max_height", toJson(terrain.maxHeightM())},
            {"south_west_height", toJson(terrain.heightAt(0, 0))},
            {"layout", reading.layout.empty() ? Json{} : Json(reading.layout)}};
}

Json describeRecording(const Recording& recording) {
    if (const std::string flaw = recording.flaw(); !flaw.empty())
        spdlog::warn("{} {}", recording.name(), flaw);
    const RecordingHeader& header = recording.header();
    const Survey& survey = recording.survey();
    const bool hasTicks = survey.tickCount > 0;
    return {{"format", header.format},
            {"map", header.mapName},
            {"mode", header.facts.isSwarm ? "swarm" : factsOf(header.facts.mode).name},
            {"seconds", recording.secondsIn(static_cast<double>(survey.tickCount))},
            {"ticks", survey.tickCount},
            {"first_tick", hasTicks ? Json(survey.span.first) : Json{}},
            {"last_tick", hasTicks ? Json(survey.span.last) : Json{}},
            {"tick_ms", header.tickMs},
            {"players", survey.players},
            {"is_complete", survey.isComplete()},
            {"started", fmt::format("{:%FT%TZ}", fmt::gmtime(header.startedAt / std::chrono::seconds{1}))},
            {"server", header.facts.serverName},
            {"recorded_by", header.facts.pilot.empty() ? Json{} : Json(header.facts.pilot)},
            {"program", header.program},
            {"settings", header.facts.settings}};
}

Json describe(const MapChoice& choice) {
    const std::string& name = choice.nameOrFile;
    if (isRecordingFile(name)) return describeRecording(Recording{name});
    if (namesMap(name)) return describeMap(readMap(choice));
    if (name.empty()) return describeWeapons({.weapons = builtInWeapons()});
    try {
        const WeaponFile file = readWeaponFile(name);
        for (const std::string& warning : file.warnings) spdlog::warn(warning);
        return describeWeapons(file);
    } catch (const InputError& error) {
        if (namesWeaponFile(name) || !std::filesystem::is_regular_file(name)) throw;
        refuseIfRecognised(name);
        throw InputError(fmt::format("{}. Heightmaps are read from {}", error.what(), mapExtensionList()));
    }
}

}  // namespace

Command inspectCommand() {
    const auto choice = std::make_shared<MapChoice>(MapChoice{.nameOrFile = ""});
    std::vector<Flag> flags = flagsOf(heightmapSettings(*choice));
    flags.push_back(
        {.name = "FILE",
         .valueName = "FILE",
         .help = "Weapons (TOML or TorqueScript), a heightmap, a built-in map or a recording (default: the "
                 "built-in weapons)",
         .set = [choice](const std::string& text) { choice->nameOrFile = text; },
         .isPositional = true});
    return {.name = "inspect",
            .summary = "Print what is read from a weapons file, a map, a recording or a link, as JSON",
            .examples =
                "  seeker-lab inspect weapons.toml\n"
                "  seeker-lab inspect rockets.cs\n"
                "  seeker-lab inspect island.png --map-cell 4 --map-height 300\n"
                "  seeker-lab inspect match.seekrec\n"
                "  seeker-lab inspect canyon",
            .flags = std::move(flags),
            .run = [choice] {
                fmt::print("{}\n", describe(*choice).dump(2));
                return 0;
            }};
}

}  // namespace seeker

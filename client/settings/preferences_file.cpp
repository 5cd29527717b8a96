#include "client/settings/preferences_file.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "shared/content/names.hpp"
#include "shared/content/player_text.hpp"
#include "shared/content/toml_file.hpp"
#include "shared/content/values.hpp"
#include "shared/maps/maps.hpp"
#include "shared/platform/atomic_file.hpp"
#include "shared/platform/user.hpp"
#include "shared/program/common_settings.hpp"

namespace seeker {
namespace {

/// One key of the file, tied to its place in some Preferences.
struct Preference {
    std::string_view table;
    std::string key;
    TomlData value;
    /// Throws InputError.
    std::function<void(const TomlEntry&)> read;
};

Preference textPreference(std::string_view table, const char* key, std::string& text, int maxCharacters) {
    return {table, key, text, [&text, maxCharacters](const TomlEntry& entry) {
                if (!entry.single().isQuoted) throw InputError{"expected quoted text"};
                std::string clean = cleanText(entry.single().text, maxCharacters);
                if (!clean.empty()) text = std::move(clean);
            }};
}

Preference preferenceOf(std::string_view table, const Setting& setting) {
    return {table, setting.key(), setting.typed(setting.field.text),
            [set = setting.field.set](const TomlEntry& entry) { set(entry.single().text); }};
}

Preference switchPreference(std::string_view table, const char* key, bool& isOn) {
    return {table, key, isOn, [&isOn](const TomlEntry& entry) { isOn = parseBool(entry.single().text); }};
}

Preference volumePreference(float& volume) {
    return {"sound", "volume", std::int64_t{std::lround(volume * 100)}, [&volume](const TomlEntry& entry) {
                volume = static_cast<float>(parseInteger(entry.single().text, 0, 100)) / 100;
            }};
}

void addMatchPreferences(std::vector<Preference>& settings, std::string_view table, MatchChoices& match) {
    settings.push_back({table, "map", match.map, [&match](const TomlEntry& entry) {
                            match.map =
                                builtInMapNames()[parseChoice(entry.single().text, builtInMapNames())];
                        }});
    for (const Setting& setting : choiceSettings(match)) settings.push_back(preferenceOf(table, setting));
}

std::vector<std::string> namesOf(const Binding& binding) {
    std::vector<std::string> names{buttonName(binding.buttons[0]), buttonName(binding.buttons[1]),
                                   padButtonName(binding.padButton)};
    std::erase(names, "");
    return names;
}

void readBinding(Bindings& bindings, Action action, const TomlEntry& entry) {
    bindings.byAction[static_cast<std::size_t>(action)] = {};
    std::size_t place = 0;
    for (const TomlValue& name : entry.values) {
        if (const auto button = parseButton(name.text)) {
            if (place == bindings[action].buttons.size()) throw InputError{"expected at most two keys"};
            bindings.rebind(action, place++, *button);
        } else if (const auto padButton = parsePadButton(name.text)) {
            bindings.rebindPad(action, *padButton);
        } else {
            throw InputError{inQuotes(name.text) + " is not a key or button that can be bound"};
        }
    }
}

std::vector<Preference> preferencesOf(Preferences& values) {
    std::vector<Preference> settings{
        textPreference("player", "name", values.name, maxNameCharacters),
        switchPreference("player", "kill_cam", values.showsKillCam),
        switchPreference("player", "record", values.recordsMatches),
        volumePreference(values.volume),
        preferenceOf("window", {"width", integerField(values.window.widthPx, 0, WindowChoices::maxSidePx)}),
        preferenceOf("window", {"height", integerField(values.window.heightPx, 0, WindowChoices::maxSidePx)}),
        switchPreference("window", "full_screen", values.window.isFullScreen),
        preferenceOf("window", {"view", choiceField(values.view, viewNames)}),
        preferenceOf("window", {"detail", choiceField(values.detail, detailNames)}),
        textPreference("join", "address", values.lastAddress, Preferences::maxAddressCharacters),
        textPreference("host", "name", values.hostedName, maxNameCharacters),
        switchPreference("controls", "steer_by_mouse", values.bindings.steersByMouse)};
    addMatchPreferences(settings, "practice", values.practice);
    addMatchPreferences(settings, "host", values.hosting);
    for (const ActionInfo& info : allActions()) {
        settings.push_back(
            {"controls", std::string{info.fileKey}, namesOf(values.bindings[info.action]),
             [&values, &info](const TomlEntry& entry) { readBinding(values.bindings, info.action, entry); }});
    }
    return settings;
}

std::string loginName() {
    const std::string name = cleanText(accountName(), maxNameCharacters);
    return name.empty() ? Preferences{}.name : name;
}

template <class Items>
auto findKey(const Items& items, std::string_view key) {
    return std::ranges::find(items, foldKey(key), [](const auto& item) { return foldKey(item.key); });
}

/// Throws InputError, or std::filesystem::filesystem_error.
Preferences load(const std::filesystem::path& path) {
    Preferences values{.name = loginName()};
    if (!exists(path)) return values;
    const TomlTable root = readTomlFile(path);
    for (const Preference& setting : preferencesOf(values)) {
        const auto clash = findKey(root.entries, setting.table);
        if (clash != root.entries.end()) throw errorAt(path, clash->line, clash->key, "expected a table");
        const auto table = findKey(root.tables, setting.table);
        if (table == root.tables.end()) continue;
        const auto entry = findKey(table->entries, setting.key);
        if (entry == table->entries.end()) continue;
        try {
            setting.read(*entry);
        } catch (const InputError& error) {
            throw errorAt(path, entry->line, entry->key, error.what());
        }
    }
    return values;
}

std::vector<TomlChange> changedPreferences(Preferences& before, Preferences& after) {
    const std::vector<Preference> old = preferencesOf(before);
    const std::vector<Preference> current = preferencesOf(after);
    std::vector<TomlChange> changes;
    for (std::size_t index = 0; index < current.size(); ++index) {
        const Preference& now = current[index];
        if (now.value != old[index].value) changes.push_back({std::string{now.table}, now.key, now.value});
    }
    return changes;
}

}  // namespace

std::vector<Setting> choiceSettings(MatchChoices& match) {
    return {botsSetting(match.bots), botSkillSetting(match.botSkill), modeSetting(match.mode)};
}

std::filesystem::path usualPreferencesPath() {
    const std::filesystem::path folder = settingsFolder();
    return folder.empty() ? folder : folder / "seeker" / "settings.toml";
}

PreferencesFile::PreferencesFile(std::filesystem::path path) : path_(std::move(path)) {
    try {
        values_ = load(path_);
    } catch (const std::runtime_error& error) {
        values_.name = loginName();
        damage_ = std::string{"Settings will not be read or saved until this file is mended or removed. "} +
                  error.what();
    }
    saved_ = values_;
}

void PreferencesFile::save() {
    const std::vector<TomlChange> changes = changedPreferences(saved_, values_);
    if (changes.empty() || !damage_.empty()) return;
    if (path_.empty()) throw std::runtime_error{"neither XDG_CONFIG_HOME nor HOME names a folder"};
    // It may have been damaged since it was read.
    load(path_);
    writeFileAtomically(path_, changedToml(path_, changes));
    saved_ = values_;
}

}  // namespace seeker

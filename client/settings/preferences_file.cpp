#include "client/settings/preferences_file.hpp"

#include <toml++/toml.h>

#include <functional>
#include <sstream>

#include "server/host/settings.hpp"
#include "shared/content/input_file.hpp"
#include "shared/content/maps.hpp"
#include "shared/content/names.hpp"
#include "shared/content/player_text.hpp"
#include "shared/content/toml_file.hpp"
#include "shared/content/values.hpp"
#include "shared/platform/atomic_file.hpp"
#include "shared/platform/user.hpp"

namespace seeker {
namespace {

using Value = std::variant<std::string, std::int64_t, bool, std::vector<std::string>>;

/// One key of the file, tied to its place in some Preferences.
struct Setting {
    std::string_view table;
    std::string_view key;
    Value value;
    /// Throws InputError.
    std::function<void(const TomlEntry&)> read;
};

Setting textSetting(std::string_view table, std::string_view key, std::string& text, int maxCharacters) {
    return {table, key, text, [&text, maxCharacters](const TomlEntry& entry) {
                if (!entry.single().isQuoted) throw InputError{"expected quoted text"};
                std::string clean = cleanText(entry.single().text, maxCharacters);
                if (!clean.empty()) text = std::move(clean);
            }};
}

Setting integerSetting(std::string_view table, std::string_view key, int& number, int max) {
    return {table, key, std::int64_t{number}, [&number, max](const TomlEntry& entry) {
                number = static_cast<int>(parseInteger(entry.single().text, 0, max));
            }};
}

Setting switchSetting(std::string_view table, std::string_view key, bool& isOn) {
    return {table, key, isOn, [&isOn](const TomlEntry& entry) { isOn = parseBool(entry.single().text); }};
}

template <class Choice>
Setting choiceSetting(std::string_view table, std::string_view key, Choice& choice,
                      std::span<const std::string_view> names) {
    return {table, key, std::string{names[static_cast<std::size_t>(choice)]},
            [&choice, names](const TomlEntry& entry) {
                choice = static_cast<Choice>(parseChoice(entry.single().text, names));
            }};
}

Setting volumeSetting(float& volume) {
    return {"sound", "volume", std::int64_t{std::lround(volume * 100)}, [&volume](const TomlEntry& entry) {
                volume = static_cast<float>(parseInteger(entry.single().text, 0, 100)) / 100;
            }};
}

void addMatchSettings(std::vector<Setting>& settings, std::string_view table, MatchChoices& match) {
    settings.push_back({table, "map", match.map, [&match](const TomlEntry& entry) {
                            match.map =
                                builtInMapNames()[parseChoice(entry.single().text, builtInMapNames())];
                        }});
    settings.push_back(integerSetting(table, "bots", match.bots, maxShips));
    settings.push_back(choiceSetting(table, "bot_skill", match.botSkill, botSkillNames));
    settings.push_back(choiceSetting(table, "mode", match.mode, modeNames));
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

std::vector<Setting> settingsOf(Preferences& values) {
    std::vector<Setting> settings{
        textSetting("player", "name", values.name, maxNameCharacters),
        volumeSetting(values.volume),
        integerSetting("window", "width", values.window.widthPx, WindowChoices::maxSidePx),
        integerSetting("window", "height", values.window.heightPx, WindowChoices::maxSidePx),
        switchSetting("window", "full_screen", values.window.isFullScreen),
        textSetting("join", "address", values.lastAddress, Preferences::maxAddressCharacters),
        textSetting("host", "name", values.hostedName, maxNameCharacters),
        switchSetting("controls", "steer_by_mouse", values.bindings.steersByMouse)};
    addMatchSettings(settings, "practice", values.practice);
    addMatchSettings(settings, "host", values.hosting);
    for (const ActionInfo& info : allActions()) {
        settings.push_back(
            {"controls", info.fileKey, namesOf(values.bindings[info.action]),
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

/// The key as the file spells it, so that saving changes that line and adds no twin.
std::string spellingIn(const toml::table& table, std::string_view key) {
    for (const auto& [spelling, value] : table) {
        if (foldKey(spelling.str()) == foldKey(key)) return std::string{spelling.str()};
    }
    return std::string{key};
}

/// Throws InputError, or std::filesystem::filesystem_error.
Preferences load(const std::filesystem::path& path) {
    Preferences values{.name = loginName()};
    if (!exists(path)) return values;
    const TomlTable root = readTomlFile(path);
    for (const Setting& setting : settingsOf(values)) {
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

std::vector<Setting> changesBetween(Preferences& before, Preferences& after) {
    const std::vector<Setting> old = settingsOf(before);
    const std::vector<Setting> current = settingsOf(after);
    std::vector<Setting> changes;
    for (std::size_t index = 0; index < current.size(); ++index) {
        if (current[index].value != old[index].value) changes.push_back(current[index]);
    }
    return changes;
}

template <class Scalar>
const Scalar& toToml(const Scalar& scalar) {
    return scalar;
}

toml::array toToml(const std::vector<std::string>& names) {
    toml::array list;
    list.insert(list.end(), names.begin(), names.end());
    return list;
}

}  // namespace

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
    const std::vector<Setting> changes = changesBetween(saved_, values_);
    if (changes.empty() || !damage_.empty()) return;
    if (path_.empty()) throw std::runtime_error{"neither XDG_CONFIG_HOME nor HOME names a folder"};
    // It may have been damaged since it was read.
    load(path_);
    toml::table root = toml::parse(exists(path_) ? readTomlText(path_) : "");
    for (const Setting& change : changes) {
        toml::table& table =
            *root.emplace<toml::table>(spellingIn(root, change.table)).first->second.as_table();
        std::visit(
            [&](const auto& value) { table.insert_or_assign(spellingIn(table, change.key), toToml(value)); },
            change.value);
    }
    std::ostringstream text;
    text << root << '\n';
    writeFileAtomically(path_, text.str());
    saved_ = values_;
}

}  // namespace seeker

#include "server/ops/configuration.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "server/ops/half_saved.hpp"
#include "shared/content/input_file.hpp"
#include "shared/content/names.hpp"
#include "shared/program/setting_fields.hpp"

namespace seeker {
namespace {

namespace fs = std::filesystem;

const Setting& nearestSetting(const std::vector<Setting>& table, std::string_view key) {
    std::vector<std::string_view> names(table.size());
    std::ranges::transform(table, names.begin(), &Setting::name);
    return *std::ranges::find(table, nearestName(key, names), &Setting::name);
}

const Setting& settingFor(const std::vector<Setting>& table, const std::string& key) {
    if (const Setting* setting = findSetting(table, key)) return *setting;
    throw InputError(fmt::format("unknown key; the nearest is {}", nearestSetting(table, key).key()));
}

/// A syntax error quotes its line, which may hold a secret. This keeps only the line's key.
TomlTable parseDiscreetly(const std::string& text, const fs::path& file, const std::vector<Setting>& table) {
    try {
        return parseToml(text, file);
    } catch (const TomlSyntaxError& error) {
        const bool isSecret = nearestSetting(table, error.firstWord()).isSecret();
        throw errorAt(file, error.place().line, error.firstWord(),
                      isSecret ? "expected one line, KEY = \"TEXT\", that is valid TOML" : error.reason());
    }
}

std::string textOf(const Setting& setting, const TomlEntry& entry) {
    if (setting.mayNameFiles()) std::ranges::for_each(entry.values, &TomlValue::requirePath);
    if (setting.field.type != SettingType::MapList) {
        if (setting.isSecret() && !entry.single().isQuoted) throw InputError("expected text in quotes");
        return entry.single().text;
    }
    std::string lines;
    for (const TomlValue& value : entry.values) {
        if (value.text.empty()) throw InputError("a name is empty");
        lines += value.text + '\n';
    }
    // One text stands for a list as it does in the flag, with commas.
    if (!entry.isList) std::ranges::replace(lines, ',', '\n');
    return lines;
}

void applyFile(const fs::path& file, const std::vector<Setting>& table, Configuration& configuration) {
    const TomlTable root = parseDiscreetly(configuration.fileText, file, table);
    if (!root.tables.empty()) {
        throw errorAt(file, root.tables[0].line, root.tables[0].key,
                      "settings are plain keys, with no [table]");
    }
    const fs::path folder = absolute(file).parent_path();
    for (const TomlEntry& entry : root.entries) {
        try {
            const Setting& setting = settingFor(table, entry.key);
            const GivenValue value{setting.anchored(textOf(setting, entry), folder), entry.line};
            const auto [earlier, isNew] = configuration.given.try_emplace(setting.key(), value);
            if (!isNew) throw InputError(fmt::format("is already set on line {}", earlier->second.line));
            setting.field.set(value.text);
        } catch (const InputError& error) {
            throw errorAt(file, entry.line, entry.key, error.what());
        }
    }
}

std::string givenOrDefault(const Setting& setting, const Configuration& configuration) {
    const auto given = configuration.given.find(setting.key());
    return given == configuration.given.end() ? setting.defaultText() : given->second.text;
}

std::string plainPath(const std::string& path, SettingType type) {
    const bool isBuiltIn =
        type != SettingType::Path && std::ranges::count(builtInMapNames(), lowerCase(path)) > 0;
    return isBuiltIn ? lowerCase(path) : fs::path{path}.lexically_normal().string();
}

/// `setting` was made after `text` was set, and so has the value as its variable holds it.
std::string meaningOf(const Setting& setting, const std::string& text) {
    const SettingType type = setting.field.type;
    if (type != SettingType::MapList)
        return setting.mayNameFiles() ? plainPath(text, type) : setting.field.text;
    std::string lines;
    for (const std::string& map : splitMapList(text)) lines += plainPath(map, type) + '\n';
    return lines;
}

/// The rows with their defaults. A usual value may depend on other settings, as the score limit does on the
/// mode, so those are `configuration`'s. The rows' setters write into `defaults`.
std::vector<Setting> defaultsTable(Configuration& defaults, Configuration configuration) {
    std::vector<Setting> table = settingTable(defaults);
    const std::vector<Setting> own = settingTable(configuration);
    for (std::size_t row = 0; row < table.size(); ++row) {
        table[row].usual = own[row].usual;
        table[row].noteWhenStated = own[row].noteWhenStated;
    }
    return table;
}

std::string meaningIn(const Configuration& configuration, const Setting& setting) {
    const auto given = configuration.given.find(setting.key());
    return given == configuration.given.end() ? setting.defaultText() : given->second.meaning;
}

std::string readSourceFile(const ConfigurationSource& source) {
    return source.file.empty() ? "" : readTextFile(source.file);
}

Configuration configurationFrom(const ConfigurationSource& source, std::string fileText) {
    Configuration configuration{.source = source, .fileText = std::move(fileText)};
    const std::vector<Setting> table = settingTable(configuration);
    if (!source.file.empty()) applyFile(source.file, table, configuration);
    const auto apply = [&configuration](const Setting& setting, const std::string& text) {
        setting.field.set(text);
        configuration.given[setting.key()] = {text};
    };
    for (const Setting& setting : table) {
        if (const auto text = setting.textInEnvironment()) apply(setting, *text);
    }
    for (const auto& [name, text] : source.flags) apply(settingFor(table, name), text);
    for (const Setting& setting : settingTable(configuration)) {
        const auto given = configuration.given.find(setting.key());
        if (given != configuration.given.end())
            given->second.meaning = meaningOf(setting, given->second.text);
    }
    return configuration;
}

std::string printAssignment(const Setting& setting, const Configuration& configuration) {
    const bool isGiven = configuration.given.contains(setting.key());
    const bool isList = setting.field.type == SettingType::MapList;
    const std::string text = givenOrDefault(setting, configuration);
    if (setting.isSecret() || (text.empty() && !isGiven && !isList)) {
        const std::string& valueName = setting.field.valueName;
        return fmt::format("# {} = {}{}", setting.key(),
                           setting.isNumeric() ? valueName : formatToml(valueName),
                           isGiven ? "  # One is set, but is never printed." : "");
    }
    // It fails only if the folder is gone, and then no relative path names anything.
    std::error_code gone;
    std::string line = fmt::format("{} = {}", setting.key(),
                                   formatToml(setting.typed(setting.anchored(text, fs::current_path(gone)))));
    if (isGiven || text.empty() || setting.defaultNote.empty()) return line;
    // Stating a default that has exceptions does away with them.
    return setting.noteWhenStated.empty() ? "# " + line : line + "  # " + setting.noteWhenStated;
}

const char* effectOf(OnReload onReload) {
    switch (onReload) {
        case OnReload::AtOnce:
            return "applies at once";
        case OnReload::OnJoining:
            return "reaches players when they next join a match";
        case OnReload::NewMatch:
        case OnReload::NewArena:
        case OnReload::NewMap:
            return "starts a new match";
        case OnReload::NeedsRestart:
            break;
    }
    return "needs a restart";
}

}  // namespace

std::vector<Setting> settingTable(Configuration& configuration) {
    std::vector<Setting> table = serverSettings(configuration.server);
    appendRows(table, monitoringSettings(configuration.monitoring));
    table.push_back({"log-format", choiceField(configuration.logFormat, logFormatNames),
                     "Log lines for people, or as JSON objects", OnReload::AtOnce});
    table.push_back({"state-dir", pathField(configuration.stateFolder, "DIR"),
                     "Where bans are kept; without it they end with the process", OnReload::NeedsRestart});
    return table;
}

std::vector<Flag> configurationFlags(ConfigurationSource& source) {
    std::vector<Flag> flags{flagOf({"config", pathField(source.file),
                                    "Settings, as TOML whose keys are these flags' names; a flag beats it"})};
    const auto scratch = std::make_shared<Configuration>();
    for (const Setting& setting : settingTable(*scratch)) {
        Flag flag = flagOf(setting);
        flag.details += fmt::format(" In a settings file: {}. After a reload, a change {}.", setting.key(),
                                    effectOf(setting.onReload));
        flag.set = [scratch, check = flag.set, name = flag.name, &source](const std::string& text) {
            check(text);
            source.flags[name] = text;
        };
        flags.push_back(std::move(flag));
    }
    return flags;
}

Configuration loadConfiguration(const ConfigurationSource& source) {
    return configurationFrom(source, readSourceFile(source));
}

Configuration reloadConfiguration(const Configuration& before) {
    std::string fileText = readSourceFile(before.source);
    requireWholeSettings(before.source.file, before.fileText, fileText);
    return configurationFrom(before.source, std::move(fileText));
}

HostSetup prepareHost(const Configuration& configuration) {
    try {
        return prepareHost(configuration.server);
    } catch (const SettingError& error) {
        const auto given = configuration.given.find(error.settingKey());
        if (given == configuration.given.end() || given->second.line == 0) throw;
        throw errorAt(configuration.source.file, given->second.line, given->first, error.what());
    }
}

std::string printConfiguration(const Configuration& configuration) {
    std::string text =
        "# Settings for seeker-server --config FILE. Each key is also a flag, which beats it.\n"
        "# Paths are relative to this file. SIGHUP or the command \"reload\" reads it again.\n";
    Configuration defaults;
    const std::vector<Setting> table = settingTable(defaults);
    const std::vector<Setting> usual = defaultsTable(defaults, configuration);
    for (std::size_t row = 0; row < table.size(); ++row) {
        const Setting& setting = table[row];
        const bool isChoice = setting.field.type == SettingType::Choice;
        text +=
            fmt::format("\n# {}{}\n{}\n", setting.fullHelp(), isChoice ? ": " + setting.field.valueName : "",
                        printAssignment(usual[row], configuration));
    }
    return text;
}

std::vector<SettingChange> changesBetween(const Configuration& before, const Configuration& after) {
    std::vector<SettingChange> changes;
    Configuration defaults;
    const std::vector<Setting> tableBefore = defaultsTable(defaults, before);
    const std::vector<Setting> tableAfter = defaultsTable(defaults, after);
    for (std::size_t row = 0; row < tableAfter.size(); ++row) {
        const Setting& setting = tableAfter[row];
        const bool isGiven = before.given.contains(setting.key()) || after.given.contains(setting.key());
        if (isGiven && meaningIn(before, tableBefore[row]) != meaningIn(after, setting))
            changes.push_back({setting.key(), setting.onReload});
    }
    return changes;
}

}  // namespace seeker

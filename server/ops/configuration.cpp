#include "server/ops/configuration.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <sstream>

#include "shared/content/names.hpp"
#include "shared/content/toml_file.hpp"
#include "shared/program/common_flags.hpp"

namespace seeker {
namespace {

namespace fs = std::filesystem;

struct Secret {
    std::string_view flag;
    const char* variable;
};

constexpr auto secrets =
    std::to_array<Secret>({{"password", "SEEKER_PASSWORD"}, {"admin-token", "SEEKER_ADMIN_TOKEN"}});

std::vector<Flag> settingTable(Configuration& configuration) {
    std::vector<Flag> flags = serverFlags(configuration.server);
    appendFlags(flags, monitoringFlags(configuration.monitoring));
    flags.push_back(choiceFlag("log-format", "Log lines for people, or as JSON objects",
                               configuration.logFormat, logFormatNames));
    flags.push_back(fileFlag("state-dir", "Where bans are kept; without it they end with the process",
                             configuration.stateFolder));
    flags.back().valueName = "DIR";
    return flags;
}

std::string keyOf(const Flag& flag) {
    std::string key = flag.name;
    std::ranges::replace(key, '-', '_');
    return key;
}

bool isSecret(const Flag& flag) {
    return std::ranges::count(secrets, flag.name, &Secret::flag) > 0;
}

bool takesList(const Flag& flag) {
    return flag.valueName.ends_with(",...");
}

bool takesMap(const Flag& flag) {
    return flag.name == "map" || flag.name == "rotation";
}

bool takesPath(const Flag& flag) {
    return takesMap(flag) || flag.valueName == "FILE" || flag.valueName == "DIR";
}

/// A value that names a file is made to name it from anywhere.
std::string anchored(const Flag& flag, const std::string& text, const fs::path& folder) {
    const bool isBuiltIn = takesMap(flag) && std::ranges::count(builtInMapNames(), lowerCase(text)) > 0;
    return !takesPath(flag) || isBuiltIn || text.empty() ? text : absolute(folder / text).string();
}

struct Default {
    /// Empty if there is none.
    std::string text;
    /// Whether stating it is the same as leaving it out.
    bool isUnconditional = false;
};

/// A flag's help ends in "(default VALUE)" or "(default VALUE; EXCEPTION)", made from the value itself.
Default defaultOf(const Flag& flag) {
    constexpr std::string_view opening = "(default ";
    const std::size_t found = flag.help.rfind(opening);
    if (found == std::string::npos) return {};
    const std::size_t start = found + opening.size();
    const std::size_t end = flag.help.find_first_of(";)", start);
    const std::string text = flag.help.substr(start, end - start);
    const bool meansUnset = text == "off" && !flag.valueName.ends_with("|off");
    return meansUnset ? Default{} : Default{text, flag.help[end] == ')'};
}

const Flag& nearestFlag(const std::vector<Flag>& table, std::string_view key) {
    std::vector<std::string_view> names;
    names.reserve(table.size());
    for (const Flag& flag : table) names.emplace_back(flag.name);
    return *std::ranges::find(table, nearestName(key, names), &Flag::name);
}

/// A syntax error quotes its line, which may hold a secret. This keeps only the line's key.
TomlTable readDiscreetly(const fs::path& file, const std::vector<Flag>& table) {
    try {
        return readTomlFile(file);
    } catch (const InputError& error) {
        const std::string message = error.what();
        const std::size_t opening = message.find(": \"", file.string().size());
        if (opening == std::string::npos) throw;
        const std::size_t keyStart = opening + 3;
        const std::size_t keyEnd = message.find_first_of(" =:\"", keyStart + 1);
        const std::string key = message.substr(keyStart, keyEnd - keyStart);
        const std::string fault = isSecret(nearestFlag(table, key))
                                      ? "expected one line, KEY = \"TEXT\", that is valid TOML"
                                      : message.substr(message.rfind("\": ") + 3);
        throw InputError(fmt::format("{}: {}: {}", message.substr(0, opening), key, fault));
    }
}

const Flag& flagForKey(const std::vector<Flag>& table, std::string key) {
    std::ranges::replace(key, '_', '-');
    const auto found = std::ranges::find(table, key, &Flag::name);
    if (found != table.end()) return *found;
    throw InputError(fmt::format("unknown key; the nearest is {}", keyOf(nearestFlag(table, key))));
}

std::string textOf(const Flag& flag, const TomlEntry& entry, const fs::path& folder) {
    if (!takesList(flag)) {
        if (isSecret(flag) && !entry.single().isQuoted) throw InputError("expected text in quotes");
        return anchored(flag, entry.single().text, folder);
    }
    std::string lines;
    for (const TomlValue& value : entry.values) {
        std::istringstream items{value.text};
        if (value.text.empty()) throw InputError("a name is empty");
        // One text stands for a list as it does in the flag, with commas.
        for (std::string item; std::getline(items >> std::ws, item, entry.isList ? '\n' : ',');) {
            lines += anchored(flag, std::string{trimmed(item)}, folder) + '\n';
        }
    }
    return lines;
}

void applyFile(const fs::path& file, const std::vector<Flag>& table, Configuration& configuration) {
    const TomlTable root = readDiscreetly(file, table);
    if (!root.tables.empty()) {
        throw errorAt(file, root.tables[0].line, root.tables[0].key,
                      "settings are plain keys, with no [table]");
    }
    for (const TomlEntry& entry : root.entries) {
        try {
            const Flag& flag = flagForKey(table, entry.key);
            const GivenValue value{textOf(flag, entry, file.parent_path()), entry.line};
            const auto [earlier, isNew] = configuration.given.try_emplace(flag.name, value);
            if (!isNew) throw InputError(fmt::format("is already set on line {}", earlier->second.line));
            flag.set(value.text);
        } catch (const InputError& error) {
            throw errorAt(file, entry.line, entry.key, error.what());
        }
    }
}

/// prepareHost() begins each message with the flag or the file that is at fault.
bool isBlamed(const Flag& flag, const GivenValue& value, std::string_view message) {
    if (message.substr(0, message.find_first_of(" :")) == "--" + flag.name) return true;
    std::istringstream items{takesPath(flag) ? value.text : ""};
    for (std::string item; std::getline(items, item);) {
        if (message.starts_with(item + ':')) return true;
    }
    return false;
}

std::string quotedForToml(std::string_view text) {
    std::string quoted = "\"";
    for (const char letter : text) {
        if (letter == '"' || letter == '\\') quoted += '\\';
        const bool isControl = std::iscntrl(static_cast<unsigned char>(letter)) != 0;
        quoted += isControl ? fmt::format("\\u{:04x}", int{letter}) : std::string(1, letter);
    }
    return quoted + '"';
}

std::string asToml(const Flag& flag, const std::string& text) {
    const bool isNumber = flag.valueName.size() == 1 || flag.valueName == "KBIT";
    if (!isNumber) return quotedForToml(anchored(flag, text, {}));
    // Flags take spellings, such as 010 and .5, that TOML does not.
    const bool isWhole = text.find_first_of(".eE") == std::string::npos;
    return isWhole ? std::to_string(parseInteger(text, INT64_MIN, INT64_MAX))
                   : fmt::format("{}", parseNumber(text, -1e18, 1e18));
}

std::string printAssignment(const Flag& flag, const Configuration& configuration) {
    const std::string key = keyOf(flag);
    const auto given = configuration.given.find(flag.name);
    if (isSecret(flag)) {
        return fmt::format("# {} = \"TEXT\"{}", key,
                           given == configuration.given.end() ? "" : "  # One is set, but is never printed.");
    }
    if (takesList(flag)) {
        std::vector<std::string> maps;
        for (const std::string& map : configuration.server.rotation) maps.push_back(asToml(flag, map));
        return fmt::format("{} = [{}]", key, fmt::join(maps, ", "));
    }
    if (given != configuration.given.end())
        return fmt::format("{} = {}", key, asToml(flag, given->second.text));
    const Default usual = defaultOf(flag);
    if (usual.text.empty()) {
        return fmt::format("# {} = {}", key,
                           flag.valueName.size() == 1 ? flag.valueName : quotedForToml(flag.valueName));
    }
    return fmt::format("{}{} = {}", usual.isUnconditional ? "" : "# ", key, asToml(flag, usual.text));
}

}  // namespace

std::vector<Flag> configurationFlags(ConfigurationSource& source) {
    std::vector<Flag> flags{fileFlag(
        "config", "Settings, as TOML whose keys are these flags' names; a flag beats it", source.file)};
    const auto scratch = std::make_shared<Configuration>();
    for (Flag& flag : settingTable(*scratch)) {
        flag.set = [scratch, check = flag.set, name = flag.name, &source](const std::string& text) {
            check(text);
            source.flags[name] = text;
        };
        flags.push_back(std::move(flag));
    }
    return flags;
}

Configuration loadConfiguration(const ConfigurationSource& source) {
    Configuration configuration{.source = source};
    const std::vector<Flag> table = settingTable(configuration);
    if (!source.file.empty()) applyFile(source.file, table, configuration);
    const auto apply = [&](const std::string& name, const std::string& text) {
        flagForKey(table, name).set(text);
        configuration.given[name] = {text};
    };
    for (const Secret& secret : secrets) {
        const char* text = std::getenv(secret.variable);
        if (text != nullptr && *text != '\0') apply(std::string{secret.flag}, text);
    }
    for (const auto& [name, text] : source.flags) apply(name, text);
    return configuration;
}

HostSetup prepareHost(const Configuration& configuration) {
    try {
        return prepareHost(configuration.server);
    } catch (const InputError& error) {
        Configuration scratch;
        for (const Flag& flag : settingTable(scratch)) {
            const auto given = configuration.given.find(flag.name);
            if (given == configuration.given.end() || given->second.line == 0) continue;
            if (!isBlamed(flag, given->second, error.what())) continue;
            throw errorAt(configuration.source.file, given->second.line, keyOf(flag), error.what());
        }
        throw;
    }
}

std::string printConfiguration(const Configuration& configuration) {
    std::string text =
        "# Settings for seeker-server --config FILE. Each key is also a flag, which beats it.\n"
        "# Paths are relative to this file. SIGHUP or the command \"reload\" reads it again.\n";
    Configuration defaults;
    for (const Flag& flag : settingTable(defaults)) {
        const bool isChoice = !takesPath(flag) && flag.valueName.find('|') != std::string::npos;
        text += fmt::format("\n# {}{}\n{}\n", flag.help, isChoice ? ": " + flag.valueName : "",
                            printAssignment(flag, configuration));
    }
    return text;
}

std::vector<std::string> changedKeys(const Configuration& before, const Configuration& after) {
    std::vector<std::string> keys;
    Configuration defaults;
    for (const Flag& flag : settingTable(defaults)) {
        const auto valueIn = [&flag](const Configuration& configuration) {
            const auto given = configuration.given.find(flag.name);
            return given == configuration.given.end() ? defaultOf(flag).text : given->second.text;
        };
        if (valueIn(before) != valueIn(after)) keys.push_back(keyOf(flag));
    }
    return keys;
}

}  // namespace seeker

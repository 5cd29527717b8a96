#include "client/lab/experiment/scenario_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "client/lab/experiment/planner.hpp"
#include "client/lab/experiment/plot_choice.hpp"
#include "client/lab/experiment/scenario_keys.hpp"
#include "shared/content/input_file.hpp"
#include "shared/content/names.hpp"
#include "shared/content/values.hpp"

namespace seeker {
namespace {

/// Turns the file's keys and tables into a scenario's settings, unchecked but for their names.
class SettingsReader {
public:
    explicit SettingsReader(Scenario& scenario) : scenario_(scenario) {}

    void readEntries(const std::vector<TomlEntry>& entries) {
        for (const TomlEntry& entry : entries) add(entry, topRows_, "");
    }

    void readGroups(const TomlTable& groups) {
        if (!groups.entries.empty() || groups.tables.empty())
            throw fault(groups.line, groups.key, "a group needs a name, as in [group.far]");
        for (const TomlTable& group : groups.tables) {
            checkGroup(group);
            scenario_.groupNames.push_back(group.key);
            for (const TomlEntry& entry : group.entries) add(entry, groupRows_, group.key + '.');
            addDefault(groupRows_, group.key + '.', "count");
        }
        if (const auto clients = scenario_.find("clients"))
            throw fault(scenario_.settings[*clients].line, "clients",
                        "with groups, give each its count instead");
        for (const ScenarioSetting& setting : scenario_.settings) {
            if (setting.isSwept() && setting.group().empty() &&
                doesEveryGroupSet(setting.key == "client_skill" ? "skill" : setting.key))
                throw fault(setting.line, setting.key,
                            "sweeping it changes nothing, since every group sets its own");
        }
    }

    /// These are spelled out in every result, whether or not the scenario names them.
    void addDefaults() {
        const std::vector<std::string>& groups = scenario_.groupNames;
        addDefault(topRows_, "", "scheme");
        if (groups.empty() || !doesEveryGroupSet("link")) addDefault(topRows_, "", "link");
        if (groups.empty()) addDefault(topRows_, "", "clients");
        addDefault(topRows_, "", "seconds");
        addDefault(topRows_, "", "seed");
    }

private:
    [[nodiscard]] InputError fault(int line, std::string_view key, std::string_view message) const {
        return errorAt(scenario_.file, line, key, message);
    }

    [[nodiscard]] bool doesEveryGroupSet(const std::string& key) const {
        return std::ranges::all_of(scenario_.groupNames, [&](const std::string& group) {
            return scenario_.find(group + '.' + key).has_value();
        });
    }

    void checkGroup(const TomlTable& group) const {
        if (group.key.empty() || group.key.find('.') != std::string::npos)
            throw fault(group.line, group.key, "a group's name can be neither empty nor hold a dot");
        if (std::ranges::count(scenario_.groupNames, group.key) > 0)
            throw fault(group.line, group.key, "is given twice");
        if (!group.tables.empty())
            throw fault(group.tables.front().line, group.tables.front().key, "a group has no tables");
        if (scenario_.groupNames.size() == maxGroups)
            throw fault(group.line, group.key, fmt::format("the limit is {} groups", maxGroups));
    }

    void addDefault(const std::vector<Setting>& rows, const std::string& prefix, const std::string& key) {
        if (!scenario_.find(prefix + key))
            scenario_.settings.push_back({prefix + key, {findSetting(rows, key)->defaultText()}});
    }

    void add(const TomlEntry& entry, const std::vector<Setting>& rows, const std::string& prefix) {
        const auto refusal = [&](std::string_view message) {
            return fault(entry.line, prefix + entry.key, message);
        };
        const Setting* row = findSetting(rows, lowerCase(entry.key));
        if (row == nullptr) throw refusal(adviceOnUnknown(lowerCase(entry.key), rows));
        ScenarioSetting setting{.key = prefix + row->key(), .line = entry.line};
        if (scenario_.find(setting.key)) throw refusal("is given twice");
        if (entry.values.empty() || entry.values.size() > maxRuns)
            throw refusal(fmt::format("expected 1 to {} values", maxRuns));
        for (const TomlValue& value : entry.values) {
            if (std::ranges::count(setting.values, value.text) > 0)
                throw refusal(inQuotes(value.text) + " is listed twice");
            try {
                if (row->mayNameFiles() || value.text.find("trace ") != std::string::npos)
                    value.requirePath();
            } catch (const InputError& error) {
                throw refusal(error.what());
            }
            setting.values.push_back(value.text);
        }
        scenario_.settings.push_back(std::move(setting));
    }

    [[nodiscard]] std::string adviceOnUnknown(const std::string& key,
                                              const std::vector<Setting>& rows) const {
        std::vector<std::string> keys(rows.size());
        std::ranges::transform(rows, keys.begin(), &Setting::key);
        const bool isMisplaced =
            findSetting(topRows_, key) != nullptr && key != "clients" && key != "client_skill";
        if (isMisplaced) return "is not a group's key; move it above the first table";
        return fmt::format("unknown key; the keys are {}", fmt::join(keys, ", "));
    }

    Scenario& scenario_;
    /// Nothing is set through the rows, so they hold the defaults.
    TopLevel top_;
    ClientGroup group_;
    std::vector<Setting> topRows_ = topLevelSettings(top_, {});
    std::vector<Setting> groupRows_ = groupSettings(group_, {});
};

}  // namespace

Scenario readScenario(const std::filesystem::path& file) {
    const std::string text = readTextFile(file);
    return scenarioOf(file, text, parseToml(text, file));
}

Scenario scenarioOf(const std::filesystem::path& file, std::string text, const TomlTable& toml) {
    Scenario scenario{.file = file, .name = file.stem().string(), .text = std::move(text)};
    SettingsReader reader{scenario};
    reader.readEntries(toml.entries);
    for (const TomlTable& table : toml.tables) {
        const std::string name = lowerCase(table.key);
        if (name != "group" && name != "plot")
            throw errorAt(file, table.line, table.key,
                          "unknown table; the tables are [group.NAME] and [plot]");
        if (name == "group") reader.readGroups(table);
    }
    reader.addDefaults();
    scenario.columns = columnsFor(scenario.groupNames);
    for (const TomlTable& table : toml.tables) {
        if (lowerCase(table.key) == "plot") readPlotChoice(table, scenario);
    }
    planRuns(scenario);
    return scenario;
}

}  // namespace seeker

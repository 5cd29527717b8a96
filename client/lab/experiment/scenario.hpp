// What a scenario asks for: its settings, and the checked runs that they make.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "client/lab/measure/measures.hpp"
#include "client/replica/techniques.hpp"
#include "server/host/settings.hpp"
#include "shared/link/link_spec.hpp"
#include "shared/recording/recording.hpp"

namespace seeker {

inline constexpr std::size_t maxRuns = 10'000;
inline constexpr std::size_t maxGroups = 16;

/// One key of a scenario, with its values as they were typed.
struct ScenarioSetting {
    /// With underscores. A group's is such as "far.link".
    std::string key;
    std::vector<std::string> values;
    /// 0 for a default.
    int line = 0;

    [[nodiscard]] bool isSwept() const { return values.size() > 1; }
    /// Empty at the top level.
    [[nodiscard]] std::string group() const;
    [[nodiscard]] std::string keyWithinGroup() const;
};

/// Clients that are alike.
struct ClientGroup {
    std::string name;
    int count = 1;
    LinkSpec link;
    BotSkill skill = BotSkill::Normal;
    Techniques techniques;
};

/// An index into the values of each of a scenario's settings.
using Choices = std::vector<std::size_t>;

/// One combination of a scenario's values, ready to run.
struct RunPlan {
    Choices choices;
    HostSetup host;
    /// If set, the host only sends this match, and the clients watch it.
    std::shared_ptr<const Recording> recording;
    /// The scenario's, or else one that is named "all".
    std::vector<ClientGroup> groups;
    /// All clients' downstream passes it in one queue.
    std::optional<PathSpec> bottleneck;
    double crossBitsPerSecond = 0;
    /// Unless set, long enough for the swarm's ramp and for joining.
    std::optional<Time> warmup;
    std::optional<Time> duration;

    [[nodiscard]] int clientCount() const;
};

/// A figure of a whole run, or of one of its groups.
struct Column {
    /// Such as "hit_rate" or "far.hit_rate".
    std::string name;
    const Measure* measure = nullptr;
    std::optional<std::size_t> group;

    /// Whether each group has a column of its own for this one.
    [[nodiscard]] bool differsByGroup() const { return !group && measure->scope != Scope::Run; }
};

/// The `[plot]` table. The report chooses what is left empty.
struct PlotChoice {
    /// Stands for the groups, in place of a setting's key.
    static constexpr const char* groupKey = "group";

    std::string title;
    /// Settings' keys.
    std::string x;
    std::string series;
    /// Columns' names.
    std::vector<std::string> y;
};

struct Scenario {
    std::filesystem::path file;
    std::string name;
    /// The whole file.
    std::string text;
    /// In the order of the file, then the defaults.
    std::vector<ScenarioSetting> settings;
    /// Empty if it has no groups.
    std::vector<std::string> groupNames;
    PlotChoice plot;
    std::vector<Column> columns;

    /// The last setting varies fastest.
    std::vector<RunPlan> runs;
    /// Each link and bottleneck, by its text.
    std::map<std::string, LinkSpec> links;
    /// The maps, weapons, traces and recordings that it names.
    std::set<std::filesystem::path> inputFiles;

    [[nodiscard]] std::optional<std::size_t> find(std::string_view key) const;
    [[nodiscard]] std::optional<std::size_t> findColumn(std::string_view columnName) const;
    [[nodiscard]] std::size_t seedCount() const;
    /// The choices that a run has in common with those that differ from it only in their seed.
    [[nodiscard]] Choices withoutSeed(Choices choices) const;
    /// A run's value of a setting, as typed. Empty if there is no such setting.
    [[nodiscard]] std::string valueIn(const RunPlan& plan, std::string_view key) const;
};

struct Experiment {
    /// For the report: what was asked, in a paragraph. May be empty.
    std::string introduction;
    /// They have the same groups.
    std::vector<Scenario> scenarios;

    /// Of the settings of all its scenarios.
    [[nodiscard]] std::vector<std::string> keys() const;
};

/// The run's figures, and then each group's.
[[nodiscard]] std::vector<Column> columnsFor(const std::vector<std::string>& groupNames);

}  // namespace seeker

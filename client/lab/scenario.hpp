// A scenario file, and the checked runs that it asks for.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "server/host/settings.hpp"
#include "shared/link/link_spec.hpp"

namespace seeker {

inline constexpr std::size_t maxRuns = 10'000;

/// One key of a scenario, with its values as they were typed.
struct ScenarioSetting {
    /// With underscores.
    std::string key;
    std::vector<std::string> values;
    /// 0 for a default.
    int line = 0;

    [[nodiscard]] bool isSwept() const { return values.size() > 1; }
};

/// One combination of a scenario's values, ready to run.
struct RunPlan {
    /// An index into the values of each of the scenario's settings.
    std::vector<std::size_t> choices;
    HostSetup host;
    LinkSpec link;
    int clients = 1;
    /// Unless set, long enough for the swarm's ramp and for joining.
    std::optional<Time> warmup;
    std::optional<Time> duration;
};

struct Scenario {
    std::string name;
    /// In the order of the file, then the defaults.
    std::vector<ScenarioSetting> settings;
    /// The last setting varies fastest.
    std::vector<RunPlan> runs;

    [[nodiscard]] std::optional<std::size_t> find(std::string_view key) const;
};

struct Experiment {
    /// For the report: what was asked, in a paragraph.
    std::string introduction;
    std::vector<Scenario> scenarios;
};

/// Checks every combination, and loads all that they name. Throws InputError, naming the file, line and key.
/// Paths in it, even one inside a link, start from its folder.
[[nodiscard]] Scenario readScenario(const std::filesystem::path& file);

}  // namespace seeker

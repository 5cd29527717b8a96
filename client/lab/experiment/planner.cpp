#include "client/lab/experiment/planner.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <algorithm>

#include "client/lab/experiment/recorded_match.hpp"
#include "client/lab/experiment/scenario_keys.hpp"
#include "shared/link/link_parser.hpp"

namespace seeker {
namespace {

namespace fs = std::filesystem;

/// Turns combinations into plans, loading each arena, each trace and each host's files only once.
class Planner {
public:
    explicit Planner(Scenario& scenario) : scenario_(scenario), folder_(scenario.file.parent_path()) {}

    void planAll() {
        const std::size_t count = countRuns();
        for (std::size_t number = 0; number < count; ++number)
            scenario_.runs.push_back(plan(choicesOf(number)));
        for (const auto& [file, trace] : traces_) scenario_.inputFiles.insert(file);
        if (!recordings_.empty() && secondsSetting().line == 0) stateRecordedSeconds();
    }

private:
    struct LoadedArena {
        MapChoice map;
        fs::path weaponsFile;
        std::shared_ptr<const Arena> arena;
    };

    [[nodiscard]] InputError faultIn(std::string_view key, std::string_view message) const {
        const auto index = scenario_.find(key);
        return errorAt(scenario_.file, index ? scenario_.settings[*index].line : 0, key, message);
    }

    [[nodiscard]] std::size_t countRuns() const {
        std::size_t count = 1;
        for (const ScenarioSetting& setting : scenario_.settings) {
            count *= setting.values.size();
            if (count > maxRuns)
                throw faultIn(setting.key,
                              fmt::format("makes more combinations than the limit of {} runs", maxRuns));
        }
        return count;
    }

    [[nodiscard]] Choices choicesOf(std::size_t number) const {
        Choices choices(scenario_.settings.size());
        for (std::size_t index = choices.size(); index-- > 0;) {
            choices[index] = number % scenario_.settings[index].values.size();
            number /= scenario_.settings[index].values.size();
        }
        return choices;
    }

    RunPlan plan(const Choices& choices) {
        const LinkReader readLink = [this](const std::string& text) { return linkOf(text); };
        TopLevel top;
        apply(topLevelSettings(top, readLink), "", choices);
        RunPlan plan = top.plan;
        plan.choices = choices;
        for (const std::string& name : scenario_.groupNames) {
            ClientGroup& group = plan.groups.emplace_back(top.clients);
            group.name = name;
            apply(groupSettings(group, readLink), name, choices);
        }
        if (plan.groups.empty()) plan.groups = {top.clients};
        check(plan);
        top.server.maxPlayers = plan.clientCount();
        if (!top.recordingFile.empty()) {
            plan.recording = recordingIn(top.recordingFile);
            top.server.tickMs = plan.recording->header().tickMs;
        }
        plan.host = hostFor(top.server, choices);
        plan.host.options.match.seed = top.server.seed.value_or(0);
        if (plan.recording) fitToRecording(plan);
        return plan;
    }

    std::shared_ptr<const Recording> recordingIn(const fs::path& file) {
        for (const ScenarioSetting& setting : scenario_.settings) {
            if (findSetting(matchRows_, setting.key) != nullptr && !goesWithRecording(setting.key))
                throw faultIn(setting.key, "the recording decides this; leave it out");
        }
        std::shared_ptr<const Recording>& recording = recordings_[file];
        try {
            if (!recording) recording = loadRecordedMatch(file);
        } catch (const InputError& error) {
            throw faultIn("recording", error.what());
        }
        return recording;
    }

    [[nodiscard]] ScenarioSetting& secondsSetting() const {
        return scenario_.settings[scenario_.find("seconds").value_or(0)];
    }

    /// In place of the default, for the results to show.
    void stateRecordedSeconds() const {
        const std::optional<Time> first = scenario_.runs.front().duration;
        const bool isSame = std::ranges::all_of(
            scenario_.runs, [first](const RunPlan& run) { return run.duration == first; });
        secondsSetting().values = {isSame && first ? fmt::format("{}", toMs(*first) / 1000) : "all"};
    }

    void fitToRecording(RunPlan& plan) const {
        if (secondsSetting().line == 0) plan.duration.reset();
        try {
            planRecordedMatch(plan);
        } catch (const SettingError& error) {
            throw located(error);
        }
    }

    void check(const RunPlan& plan) const {
        if (plan.clientCount() < 1 || plan.clientCount() > maxShips) {
            const auto largest = std::ranges::max_element(plan.groups, {}, &ClientGroup::count);
            throw faultIn(largest->name + ".count",
                          fmt::format("the groups have {} clients in all; expected 1 to {}",
                                      plan.clientCount(), maxShips));
        }
        if (plan.crossBitsPerSecond > 0 && !plan.bottleneck)
            throw faultIn("cross_traffic", "it needs a bottleneck, for a queue to be in");
    }

    LinkSpec linkOf(const std::string& text) {
        if (const auto known = scenario_.links.find(text); known != scenario_.links.end())
            return known->second;
        const LinkSpec link = parseLink(text, folder_, traces_);
        for (const std::string& warning : link.warnings) {
            if (linkWarnings_.insert(warning).second) spdlog::warn(warning);
        }
        return scenario_.links[text] = link;
    }

    /// Sets what the settings of one group say, or those of the top level.
    void apply(const std::vector<Setting>& rows, const std::string& group, const Choices& choices) {
        for (std::size_t index = 0; index < choices.size(); ++index) {
            const ScenarioSetting& setting = scenario_.settings[index];
            if (setting.group() != group) continue;
            const Setting& row = *findSetting(rows, setting.keyWithinGroup());
            try {
                const std::string text = row.anchored(setting.values[choices[index]], folder_);
                row.field.set(text);
                if (row.mayNameFiles()) noteFiles(row.field.type, text);
            } catch (const InputError& error) {
                throw faultIn(setting.key, error.what());
            }
        }
    }

    void noteFiles(SettingType type, const std::string& text) {
        if (text.empty()) return;
        for (const fs::path file : type == SettingType::MapList ? splitMapList(text) : std::vector{text}) {
            // A built-in map's name has none.
            if (type == SettingType::Path || file.has_extension()) scenario_.inputFiles.insert(file);
        }
    }

    HostSetup hostFor(const ServerSettings& server, Choices choices) {
        for (std::size_t index = 0; index < choices.size(); ++index) {
            const std::string& key = scenario_.settings[index].key;
            if (key == "seed" || (findSetting(matchRows_, key) == nullptr && key != "recording"))
                choices[index] = 0;
        }
        HostSetup& host = hosts_[{choices, server.maxPlayers}];
        if (host.arena) return host;
        try {
            host = prepareHost(server);
        } catch (const SettingError& error) {
            throw located(error);
        }
        // A rotation may decide the first map, and knows it by its address.
        if (!server.rotation.empty()) return host;
        const auto same = std::ranges::find_if(arenas_, [&](const LoadedArena& loaded) {
            return loaded.map == server.map && loaded.weaponsFile == server.weaponsFile &&
                   loaded.arena->tickMs == server.tickMs;
        });
        if (same == arenas_.end()) {
            arenas_.push_back({server.map, server.weaponsFile, host.arena});
        } else {
            host.arena = same->arena;
        }
        return host;
    }

    [[nodiscard]] InputError located(const SettingError& error) const {
        // The clients are a scenario's players, and only bots can leave them too little room.
        const std::string key = error.settingKey() == "max_players" ? "bots" : error.settingKey();
        if (!scenario_.find(key)) return {{scenario_.file.string()}, error.what()};
        // A place in another file is worth keeping; the name of a flag is not.
        return faultIn(key, error.place().file.empty() ? error.reason() : error.what());
    }

    Scenario& scenario_;
    fs::path folder_;
    /// Only their keys are used.
    ServerSettings unusedServer_;
    std::vector<Setting> matchRows_ = matchSettings(unusedServer_);
    std::map<std::pair<Choices, std::optional<int>>, HostSetup> hosts_;
    std::vector<LoadedArena> arenas_;
    std::map<fs::path, std::shared_ptr<const Recording>> recordings_;
    LoadedTraces traces_;
    std::set<std::string> linkWarnings_;
};

}  // namespace

void planRuns(Scenario& scenario) {
    Planner{scenario}.planAll();
}

}  // namespace seeker

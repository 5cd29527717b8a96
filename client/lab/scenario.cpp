#include "client/lab/scenario.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "shared/content/toml_file.hpp"
#include "shared/link/link_parser.hpp"
#include "shared/program/common_flags.hpp"

namespace seeker {
namespace {

namespace fs = std::filesystem;

constexpr double maxWarmupS = 3600;

/// Spelled out in every result, whether or not the scenario names them.
constexpr std::array<std::pair<std::string_view, std::string_view>, 5> defaults{
    {{"scheme", "replay"}, {"link", "delay 50ms"}, {"clients", "1"}, {"seconds", "10"}, {"seed", "1"}}};

/// Makes every path in a scenario, even one inside a link, relative to its file.
class WorkingFolder {
public:
    explicit WorkingFolder(const fs::path& folder) { fs::current_path(folder); }
    ~WorkingFolder() {
        std::error_code ignored;
        fs::current_path(previous_, ignored);
    }
    WorkingFolder(const WorkingFolder&) = delete;
    WorkingFolder& operator=(const WorkingFolder&) = delete;

private:
    fs::path previous_ = fs::current_path();
};

std::string withUnderscores(std::string text) {
    std::ranges::replace(text, '-', '_');
    return text;
}

std::vector<Flag> scenarioFlags(ServerSettings& server, RunPlan& plan) {
    std::vector<Flag> flags = matchFlags(server);
    flags.push_back(
        {.name = "link", .set = [&plan](const std::string& text) { plan.link = parseLink(text); }});
    flags.push_back(integerFlag("clients", "N", "", plan.clients, 1, maxShips));
    flags.push_back({.name = "warmup", .set = [&plan](const std::string& text) {
                         plan.warmup = fromMs(1000 * parseNumber(text, 0, maxWarmupS));
                     }});
    flags.push_back(secondsFlag("", plan.duration));
    for (Flag& flag : flags) flag.name = withUnderscores(flag.name);
    return flags;
}

Setting readSetting(const fs::path& file, const TomlEntry& entry) {
    Setting setting{.key = withUnderscores(entry.key), .line = entry.line};
    if (entry.values.empty() || entry.values.size() > maxRuns) {
        throw errorAt(file, entry.line, entry.key, fmt::format("expected 1 to {} values", maxRuns));
    }
    for (const TomlValue& value : entry.values) {
        if (std::ranges::count(setting.values, value.text) > 0) {
            throw errorAt(file, entry.line, entry.key, inQuotes(value.text) + " is listed twice");
        }
        setting.values.push_back(value.text);
    }
    return setting;
}

std::size_t countRuns(const fs::path& file, const Scenario& scenario) {
    std::size_t count = 1;
    for (const Setting& setting : scenario.settings) {
        count *= setting.values.size();
        if (count > maxRuns) {
            throw errorAt(file, setting.line, setting.key,
                          fmt::format("makes more combinations than the limit of {} runs", maxRuns));
        }
    }
    return count;
}

/// Turns combinations into plans, loading each arena and each host's files only once.
class Planner {
public:
    Planner(const fs::path& file, const Scenario& scenario) : file_(file), scenario_(scenario) {}

    RunPlan plan(std::size_t number) {
        const std::vector<Setting>& settings = scenario_.settings;
        RunPlan plan{.choices = std::vector<std::size_t>(settings.size())};
        for (std::size_t index = settings.size(); index-- > 0;) {
            plan.choices[index] = number % settings[index].values.size();
            number /= settings[index].values.size();
        }
        ServerSettings server;
        const std::vector<Flag> flags = scenarioFlags(server, plan);
        for (std::size_t index = 0; index < settings.size(); ++index) {
            apply(flags, settings[index], plan.choices[index]);
        }
        server.maxPlayers = plan.clients;
        plan.host = hostFor(server, plan);
        plan.host.options.match.seed = server.seed.value_or(0);
        return plan;
    }

private:
    struct LoadedArena {
        MapChoice map;
        fs::path weaponsFile;
        std::shared_ptr<const Arena> arena;
    };

    void apply(const std::vector<Flag>& flags, const Setting& setting, std::size_t choice) const {
        const auto flag = std::ranges::find(flags, setting.key, &Flag::name);
        if (flag == flags.end()) {
            std::vector<std::string_view> keys(flags.size());
            std::ranges::transform(flags, keys.begin(), &Flag::name);
            throw errorAt(file_, setting.line, setting.key,
                          fmt::format("unknown key; the keys are {}", fmt::join(keys, ", ")));
        }
        try {
            flag->set(setting.values[choice]);
        } catch (const InputError& error) {
            throw errorAt(file_, setting.line, setting.key, error.what());
        }
    }

    HostSetup hostFor(const ServerSettings& server, const RunPlan& plan) {
        std::vector<std::size_t> hostChoices = plan.choices;
        for (const char* key : {"seed", "link", "seconds", "warmup"}) {
            if (const auto index = scenario_.find(key)) hostChoices[*index] = 0;
        }
        HostSetup& host = hosts_[hostChoices];
        if (host.arena) return host;
        try {
            host = prepareHost(server);
        } catch (const InputError& error) {
            throw blame(plan, error.what());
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

    /// The server's complaints name a flag or a file; this finds the line that stands for it.
    [[nodiscard]] InputError blame(const RunPlan& plan, const std::string& message) const {
        for (std::size_t index = 0; index < scenario_.settings.size(); ++index) {
            const Setting& setting = scenario_.settings[index];
            const std::string flag = "__" + setting.key;
            const std::string spelled = withUnderscores(message);
            if (spelled.starts_with(flag + ": ")) {
                return errorAt(file_, setting.line, setting.key, message.substr(flag.size() + 2));
            }
            if (spelled.find(flag + " ") != std::string::npos ||
                message.find(setting.values[plan.choices[index]] + ":") == 0) {
                return errorAt(file_, setting.line, setting.key, message);
            }
        }
        return InputError{fmt::format("{}: {}", file_.string(), message)};
    }

    const fs::path& file_;
    const Scenario& scenario_;
    std::map<std::vector<std::size_t>, HostSetup> hosts_;
    std::vector<LoadedArena> arenas_;
};

}  // namespace

std::optional<std::size_t> Scenario::find(std::string_view key) const {
    const auto found = std::ranges::find(settings, key, &Setting::key);
    if (found == settings.end()) return std::nullopt;
    return found - settings.begin();
}

Scenario readScenario(const fs::path& file) {
    const TomlTable table = readTomlFile(file);
    if (!table.tables.empty()) {
        throw errorAt(file, table.tables.front().line, table.tables.front().key, "a scenario has no tables");
    }
    Scenario scenario{.name = file.stem().string()};
    for (const TomlEntry& entry : table.entries) {
        Setting setting = readSetting(file, entry);
        if (scenario.find(setting.key)) throw errorAt(file, entry.line, entry.key, "is given twice");
        scenario.settings.push_back(std::move(setting));
    }
    for (const auto& [key, value] : defaults) {
        if (!scenario.find(key)) scenario.settings.push_back({std::string{key}, {std::string{value}}});
    }

    const std::size_t count = countRuns(file, scenario);
    const WorkingFolder folder(fs::absolute(file).parent_path());
    Planner planner(file, scenario);
    for (std::size_t number = 0; number < count; ++number) scenario.runs.push_back(planner.plan(number));
    return scenario;
}

}  // namespace seeker

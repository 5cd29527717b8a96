// What a user asks of a server, and the checks that turn it into something a Host can run.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "server/host/host_options.hpp"
#include "shared/maps/maps.hpp"
#include "shared/net/resolve.hpp"
#include "shared/program/setting.hpp"
#include "shared/program/trace_file.hpp"
#include "shared/sim/arena.hpp"

namespace seeker {

struct ServerSettings {
    std::string bind = "0.0.0.0";
    /// 0 picks a free one.
    std::uint16_t port = defaultPort;
    /// Unless set: `host.maxPlayers`, or as many as the bots leave room for.
    std::optional<int> maxPlayers;

    MapChoice map;
    /// Unless the map was chosen, the first match is on the first of the rotation.
    bool isMapChosen = false;
    /// Names or files, read with the map's cell and height.
    std::vector<std::string> rotation;
    /// Empty for the built-in weapons alone.
    std::filesystem::path weaponsFile;
    int tickMs = defaultTickMs;
    std::string swarmWeapon = "guided";
    /// Random unless set.
    std::optional<std::uint64_t> seed;
    /// Its seed and swarm weapon are replaced by those above.
    HostOptions host{.match = {.scoreLimit = std::nullopt, .timeLimitS = 600}};

    /// Unless set, it runs until it is stopped.
    std::optional<Time> duration;
    TraceSettings trace;
    std::filesystem::path statsFile;
};

/// The rows that shape a match, wherever it is hosted. `settings` must outlive them, and holds the defaults.
[[nodiscard]] std::vector<Setting> matchSettings(ServerSettings& settings);

/// The rows for all of `settings`, the match's included.
[[nodiscard]] std::vector<Setting> serverSettings(ServerSettings& settings);

/// How many may join beside the bots. Throws SettingError if that is more than a match holds.
[[nodiscard]] int countPlayerPlaces(const ServerSettings& settings);

struct HostSetup {
    std::shared_ptr<const Arena> arena;
    HostOptions options;
};

/// Loads the map and weapons, logs any warnings, and checks the settings against each other. Throws
/// SettingError.
[[nodiscard]] HostSetup prepareHost(const ServerSettings& settings);

/// Those that its ships can fire.
[[nodiscard]] std::vector<Weapon> weaponsOf(const Arena& arena);

/// What reads a map later, on any thread. It throws InputError.
[[nodiscard]] std::function<std::shared_ptr<const Arena>()> arenaReader(MapChoice choice,
                                                                        std::vector<Weapon> weapons,
                                                                        int tickMs, bool logsWarnings = true);

}  // namespace seeker

#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "server/host/command_queue.hpp"
#include "server/host/settings.hpp"
#include "shared/sim/body.hpp"

namespace seeker {

/// A rectangle of the map, at any height.
struct WatchedArea {
    Vec3 centre;
    float halfWidthM = 0;
    float halfDepthM = 0;
};

/// Where the server had things after one tick.
struct Truth {
    static constexpr std::size_t maxProjectiles = 2000;

    std::vector<Body> ships;
    /// The nearest come first, and any beyond maxProjectiles are left out.
    std::vector<Vec3> projectiles;
};

/// What the host's panel shows.
struct HostOverview {
    struct Player {
        /// As commands take it.
        std::uint32_t id = 0;
        std::string name;
        Team team = Team::None;
        bool isSpectator = false;
        bool isHost = false;
    };

    /// Those of the next match.
    MatchRules rules;
    std::vector<std::string> maps;
    std::vector<Player> players;
};

enum class Reach : std::uint8_t {
    /// On 127.0.0.1, on any free port.
    ThisMachine,
    /// On every interface, on the first free port of those that a LAN search asks.
    Lan,
};

/// A server on a thread of its own. Of the settings it uses those of the match, the name and the password.
class LocalServer {
public:
    /// Ready to be joined when this returns. Throws InputError, or std::runtime_error if no port is free.
    explicit LocalServer(const ServerSettings& settings, Reach reach = Reach::ThisMachine);
    /// Tells the players, and stops within about half a second; at once if they have left.
    ~LocalServer();

    /// Where this machine joins it.
    [[nodiscard]] Endpoint endpoint() const;
    [[nodiscard]] std::uint16_t port() const { return endpoint().port; }

    /// One of MatchCommands. It runs after the next tick. Safe from any thread.
    std::future<CommandResult> command(std::string line);
    /// As with watch(), it is the answer to the call before.
    [[nodiscard]] HostOverview overview();
    /// Asks for the area's truth after the next tick, and returns the last answer: empty at first. The server
    /// gathers it only when asked. Safe from any thread.
    [[nodiscard]] Truth watch(const WatchedArea& area);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace seeker

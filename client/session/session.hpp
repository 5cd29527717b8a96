#pragma once

#include <memory>
#include <string>
#include <vector>

#include "client/replica/net_stats.hpp"
#include "client/replica/scene.hpp"
#include "client/replica/shown_tick.hpp"
#include "shared/net/transport.hpp"
#include "shared/sim/events.hpp"

namespace seeker {

struct SessionOptions {
    std::string name = "Pilot";
    /// Flies by itself: it fights, or wanders under the standard load.
    bool hasAutopilot = false;
    std::uint64_t autopilotSeed = 1;
    /// How long the server has to answer. After that, the server's own time-out holds.
    Time connectTimeout = std::chrono::seconds{8};
    TickObserver onTickShown;
};

enum class SessionState : std::uint8_t { Connecting, Downloading, Playing, Ended };

/// One client's stay on one server, from connecting to leaving. Its owner supplies time and a transport.
class Session {
public:
    /// The transport must outlive the session.
    Session(SessionOptions options, Transport& transport, Time now);
    ~Session();

    /// Takes in what has arrived, advances the clocks, and sends the inputs that are due.
    /// Call it every frame; without frames, whenever the transport has news and at nextDeadline().
    void update(Time now);
    [[nodiscard]] Time nextDeadline() const;

    /// The controls as they are held now. A press of fire or flare counts even if released before the next tick.
    void setControls(const Input& controls);
    /// Says goodbye. The session has ended, with no reason, once the server answers or half a second has passed.
    void leave(Time now);

    [[nodiscard]] SessionState state() const;
    /// Why it ended, in words for the player; empty after leave().
    [[nodiscard]] const std::string& endReason() const;
    [[nodiscard]] float downloadedShare() const;
    [[nodiscard]] const std::string& serverName() const;
    /// Null until the first download is whole; another object after each change of map.
    [[nodiscard]] std::shared_ptr<const Arena> arena() const;
    [[nodiscard]] const std::vector<PlayerRecord>& roster() const;
    /// Those since the last call.
    [[nodiscard]] std::vector<Kill> takeKills();
    [[nodiscard]] NetStats stats() const;

    /// The frame to draw at the time of the last update(). Empty unless playing.
    [[nodiscard]] const Scene& buildScene(const SceneRequest& request);
};

}  // namespace seeker

#pragma once

#include <future>
#include <memory>

#include "client/app/match_screen.hpp"
#include "client/app/play.hpp"
#include "client/session/packet_log.hpp"

namespace seeker {

/// Each is null for none.
struct VisitLogs {
    NetLog* net = nullptr;
    PacketLog* packets = nullptr;
};

/// One stay on one server: the connection, and the screen that shows it.
class Visit {
public:
    /// The preferences and the logs must outlive it. Throws std::runtime_error.
    Visit(Destination destination, const SessionOptions& session, const PlayOptions& options,
          const Preferences& preferences, VisitLogs logs);
    ~Visit();

    [[nodiscard]] Session& session() const;
    [[nodiscard]] const Destination& destination() const;
    [[nodiscard]] MatchScreen& screen() { return *screen_; }

    /// Says goodbye and stops a server of the player's own, on another thread. Nothing may be called after
    /// it.
    [[nodiscard]] std::future<void> leave();

private:
    /// All that needs no window.
    struct Connection;

    std::unique_ptr<Connection> connection_;
    std::optional<PacketLog::Tap> packetTap_;
    std::optional<LabOverlay> lab_;
    std::optional<MatchScreen> screen_;
};

}  // namespace seeker

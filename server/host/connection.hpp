#pragma once

#include <map>

#include "server/host/chat_guard.hpp"
#include "server/host/guest.hpp"
#include "server/host/input_queue.hpp"
#include "server/host/map_download.hpp"
#include "server/host/packet_guard.hpp"
#include "server/replication/client_feed.hpp"
#include "shared/protocol/messages.hpp"

namespace seeker {

/// Why a connection is closed.
struct Dismissal {
    std::string reason;
    /// Whether the client should try to come back by itself.
    bool invitesBack = false;
};

/// What the host keeps for one peer. That of a player outlives the transport's connection, until its time is
/// up.
struct Connection {
    enum class Phase : std::uint8_t { Greeting, Proving, Claiming, Downloading, Playing, Closing };

    void enter(Phase next, Time now) {
        phase = next;
        phaseSince = now;
    }
    [[nodiscard]] bool isAdmitted() const { return phase == Phase::Downloading || phase == Phase::Playing; }
    [[nodiscard]] bool isPlayer() const { return isAdmitted() && !isSpectator; }

    /// Why it must be closed, if it has been silent for `timeout` or is too slow.
    [[nodiscard]] std::optional<Dismissal> reasonToClose(Time now, Time timeout,
                                                         std::size_t reliableBacklogBytes) const;
    /// Whether it has been closing for too long to wait for its answer.
    [[nodiscard]] bool isOverdueToClose(Time now) const;

    /// 0 until it has been measured.
    [[nodiscard]] std::int32_t pingMs() const {
        if (!feed || !feed->deliveries().roundTrip().isKnown()) return 0;
        return static_cast<std::int32_t>(std::lround(feed->deliveries().roundTrip().meanMs()));
    }

    PeerId peer = 0;
    /// Without its port.
    std::string address;
    Time connectedAt{};
    Phase phase = Phase::Greeting;
    Time phaseSince{};
    Time lastHeardAt{};
    /// As the client was last told.
    bool isHeard = true;
    /// When its ship entered this match.
    Time flyingSince{};
    PacketGuard packets;
    /// For a connection that has no updates to show that the server is there.
    Time lastKeptAliveAt{};
    std::optional<PasswordSalt> askedSalt;
    Join join;
    std::string name;
    bool isSpectator = false;
    SeatToken token{};
    /// Of a player who is back in the match that they left, until they have a ship again.
    std::optional<PlayerRecord> formerRecord;
    Guest guest;
    ChatGuard chat;
    MapDownload download;
    /// noSlot unless it has a ship.
    Slot slot = noSlot;
    InputQueue inputs;
    /// Only while playing.
    std::unique_ptr<ClientFeed> feed;
    /// Where the next feed starts, so that nothing of an earlier match is taken for it.
    Epoch nextEpoch = 0;
};

/// Ordered, so that a run in virtual time repeats exactly.
using Connections = std::map<PeerId, Connection>;

}  // namespace seeker

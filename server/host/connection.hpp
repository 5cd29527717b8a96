#pragma once

#include <map>

#include "server/host/chat_guard.hpp"
#include "server/host/input_queue.hpp"
#include "server/host/map_download.hpp"
#include "server/host/packet_guard.hpp"
#include "server/replication/client_feed.hpp"
#include "shared/protocol/messages.hpp"

namespace seeker {

/// What the host keeps for one peer.
struct Connection {
    enum class Phase : std::uint8_t { Greeting, Proving, Downloading, Playing, Closing };

    void enter(Phase next, Time now) {
        phase = next;
        phaseSince = now;
    }
    [[nodiscard]] bool isAdmitted() const { return phase == Phase::Downloading || phase == Phase::Playing; }

    /// Why it must be closed, if it has been silent for `timeout` or is too slow.
    [[nodiscard]] std::optional<std::string> reasonToClose(Time now, Time timeout,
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
    PacketGuard packets;
    std::string name;
    bool isSpectator = false;
    Challenge challenge;
    ChatGuard chat;
    MapDownload download;
    /// noSlot unless it has a ship.
    Slot slot = noSlot;
    InputQueue inputs;
    /// Only while playing.
    std::unique_ptr<ClientFeed> feed;
    /// Where the next feed's counters start, so that nothing of an earlier match is taken for it.
    Epoch nextEpoch = 0;
    Sequence nextSequence = 0;
};

/// Ordered, so that a run in virtual time repeats exactly.
using Connections = std::map<PeerId, Connection>;

}  // namespace seeker

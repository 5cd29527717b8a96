#pragma once

#include "server/host/input_queue.hpp"
#include "server/replication/client_feed.hpp"

namespace seeker {

/// What the host keeps for one peer.
struct Connection {
    enum class Phase : std::uint8_t { Greeting, Downloading, Playing, Closing };

    void enter(Phase next, Time now) {
        phase = next;
        phaseSince = now;
    }
    [[nodiscard]] bool isAdmitted() const { return phase == Phase::Downloading || phase == Phase::Playing; }

    PeerId peer = 0;
    Phase phase = Phase::Greeting;
    Time phaseSince{};
    Time lastHeardAt{};
    /// Packets that it may still send before it is ignored; refilled every tick.
    int packetCredit = 0;
    std::string name;
    std::size_t sentMapBytes = 0;
    Slot slot = noSlot;
    InputQueue inputs;
    /// Only while playing.
    std::unique_ptr<ClientFeed> feed;
    /// Where the next feed's counters start, so that nothing of an earlier match is taken for it.
    Epoch nextEpoch = 0;
    Sequence nextSequence = 0;
};

}  // namespace seeker

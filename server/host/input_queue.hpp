#pragma once

#include "shared/protocol/input_packet.hpp"
#include "shared/protocol/ring.hpp"
#include "shared/protocol/update.hpp"

namespace seeker {

/// One player's inputs, waiting for their ticks. One applies per tick, so sending faster gains nothing.
class InputQueue {
public:
    void accept(const InputPacket& packet, Tick serverTick, Time now);

    /// Whether that tick's input came in time.
    [[nodiscard]] bool has(Tick tick) const { return waiting_[tick].tick == tick; }
    /// The input for that tick. A missing one repeats the last, without firing.
    [[nodiscard]] Input take(Tick tick);

    /// Tells the client of its latest packet, so that it can time the next ones.
    [[nodiscard]] std::optional<Echo> echo(Time now) const;

private:
    static constexpr Tick furthestAhead = 128;

    struct Stamped {
        Tick tick = noTick;
        Input input;
    };

    TickRing<Stamped> waiting_{furthestAhead};
    Input last_;
    std::uint8_t latestSerial_ = 0;
    std::optional<Time> latestAt_;
};

}  // namespace seeker

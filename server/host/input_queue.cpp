#include "server/host/input_queue.hpp"

namespace seeker {

void InputQueue::accept(const InputPacket& packet, Tick serverTick, Time now) {
    latestSerial_ = packet.serial;
    latestAt_ = now;
    Tick tick = packet.firstInputTick;
    for (const Input& input : packet.inputs) {
        if (tick > serverTick && tick <= serverTick + furthestAhead) waiting_[tick] = {tick, input};
        ++tick;
    }
}

Input InputQueue::take(Tick tick) {
    last_.fire = false;
    last_.flare = false;
    if (has(tick)) last_ = waiting_[tick].input;
    return last_;
}

std::optional<Echo> InputQueue::echo(Time now) const {
    if (!latestAt_) return std::nullopt;
    const double heldMs = std::max(0.0, toMs(now - *latestAt_));
    if (heldMs > Echo::longestHoldMs) return std::nullopt;
    return Echo{latestSerial_, static_cast<std::uint8_t>(std::lround(heldMs))};
}

}  // namespace seeker

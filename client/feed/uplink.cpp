#include "client/feed/uplink.hpp"

namespace seeker {
namespace {

constexpr double slowQuantile = 0.05;
/// A packet leaves on the first frame after it is due.
constexpr double frameAllowanceMs = 12;

}  // namespace

// An input goes a whole tick early, so that when its packet is lost the next one is still in time.
Uplink::Uplink(int tickMs) : tickMs_(tickMs), clock_(tickMs, slowQuantile, -(tickMs + frameAllowanceMs)) {}

void Uplink::onEcho(const Echo& echo, Tick tick, Time now) {
    const Sent& sent = sent_[echo.serial];
    if (!sent.at) return;
    // Sent this much later, the packet would have arrived just as the server ran that tick.
    const double latestSendMs = toMs(*sent.at) + echo.heldMs;
    clock_.measure(tick, latestSendMs);
    ackedInputTick_ = std::max(ackedInputTick_, sent.newestInputTick);
    const double sampleMs = std::max(0.0, toMs(now) - latestSendMs);
    const double meanMs = roundTripMs_.value_or(sampleMs);
    roundTripMs_ = meanMs + (sampleMs - meanMs) / 8;
}

void Uplink::rewind(Tick tick) {
    ackedInputTick_ = std::min(ackedInputTick_, tick);
    for (Sent& sent : sent_) sent.newestInputTick = std::min(sent.newestInputTick, tick);
}

Time Uplink::idleDeadline() const {
    const std::optional<Time>& lastAt = sent_[lastSerial_].at;
    return lastAt ? *lastAt + fromMs(1.5 * tickMs_) : Time::min();
}

bool Uplink::isPacketDue(Time now, const ShipPredictor& predictor) const {
    return predictor.newestInputTick() > sent_[lastSerial_].newestInputTick || now >= idleDeadline();
}

Time Uplink::nextDeadline(const ShipPredictor& predictor) const {
    if (predictor.newestInputTick() == noTick) return idleDeadline();
    return std::min(idleDeadline(), clock_.timeOf(predictor.newestInputTick() + 1));
}

void Uplink::fill(InputPacket& packet, Time now, const ShipPredictor& predictor, Tick serverTick) {
    const Tick newest = predictor.newestInputTick();
    // 0 is left to keep-alives, whose echo times nothing.
    if (++lastSerial_ == 0) ++lastSerial_;
    packet.serial = lastSerial_;
    sent_[lastSerial_] = {now, newest};
    packet.firstInputTick = 1 + std::max({ackedInputTick_, serverTick, newest - Tick{maxRepeatedInputs}});
    packet.inputs.clear();
    for (Tick tick = packet.firstInputTick; tick <= newest; ++tick)
        packet.inputs.push_back(predictor.inputAt(tick));
}

}  // namespace seeker

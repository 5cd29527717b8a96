#include "client/replica/replica.hpp"

#include "shared/net/transport.hpp"

namespace seeker {
namespace {

/// The display waits for all but the latest 2% of ticks.
constexpr double lateQuantile = 0.98;
constexpr double displayMarginMs = 5;
constexpr float largeCorrectionM = 0.25F;

Tick floorTick(double time) {
    return static_cast<Tick>(std::floor(time));
}

}  // namespace

// Interpolating needs the tick after the one shown, hence a tick of margin.
Replica::Replica(const Arena& arena, std::uint16_t setupSerial, NetStats& stats, TickObserver onTickShown)
    : arena_(arena),
      setupSerial_(setupSerial),
      stats_(stats),
      onTickShown_(std::move(onTickShown)),
      tracks_(arena.tickMs),
      replay_(arena, tracks_),
      downlink_(arena, tracks_, replay_, stats),
      predictor_(arena),
      uplink_(arena.tickMs),
      displayClock_(arena.tickMs, lateQuantile, arena.tickMs + displayMarginMs) {}

void Replica::receive(std::span<const std::uint8_t> datagram, Time now) {
    if (isSync(datagram)) {
        stats_.breakdown.addBits(ByteKind::Headers, (datagramOverheadBytes + datagram.size()) * 8);
        const std::optional<Sync> sync = readSync(datagram);
        if (!sync) ++stats_.refusedPackets;
        if (sync && sync->setupSerial == setupSerial_ && downlink_.onSync(*sync)) {
            ownSlot_ = sync->ownSlot;
            takenTick_ = noTick;
            predictor_.forgetShip();
        }
        return;
    }
    const Update* update = downlink_.onUpdate(datagram, now);
    if (update == nullptr || !update->hasReport) return;
    predictor_.confirmStatus(update->header.tick, update->report.status);
    if (update->report.echo) uplink_.onEcho(*update->report.echo, update->header.tick, now);
}

void Replica::advance(Time now, const InputSource& nextInput) {
    takeNewFrames(now);
    advanceDisplay(now);
    advanceInputs(now, nextInput);

    stats_.roundTripMs = uplink_.roundTripMs();
    stats_.checks += replay_.checkCount() - std::exchange(countedChecks_, replay_.checkCount());
    stats_.liveProjectiles = replay_.pool().size();
    if (!isLive()) return;
    const double arrivedTime =
        static_cast<double>(downlink_.newestTick()) +
        std::min(1.0, toMs(now - downlink_.newestTickAt().value_or(now)) / arena_.tickMs);
    stats_.interpolationDelayMs = (arrivedTime - displayTime_) * arena_.tickMs;
    stats_.predictionMs = (predictedTime() - displayTime_) * arena_.tickMs;
}

void Replica::takeNewFrames(Time now) {
    const Tick complete = tracks_.completeTick().value_or(noTick);
    if (complete <= takenTick_) return;
    const Tick first = std::max(takenTick_ + 1, tracks_.firstTick());
    // The oldest of them waited longest. A long run is a stall, though, which says nothing of the link.
    constexpr Tick longestRun = 3;
    displayClock_.measure(complete - first < longestRun ? first : complete, toMs(now));
    for (Tick tick = first; tick <= complete; ++tick) {
        const Frame* frame = tracks_.find(tick);
        if (frame == nullptr || ownSlot_ >= frame->size()) continue;
        const std::optional<float> errorM = predictor_.confirm(tick, (*frame)[ownSlot_]);
        if (!errorM) continue;
        ++stats_.predictedTicks;
        if (*errorM > 0) ++stats_.corrections;
        if (*errorM > largeCorrectionM) ++stats_.largeCorrections;
    }
    takenTick_ = complete;
}

void Replica::advanceDisplay(Time now) {
    const std::optional<double> time = displayClock_.advance(now);
    if (!time) return;
    const std::optional<Tick> tickBefore = replay_.tick();
    const bool wasExtrapolating = tickBefore && displayTime_ > static_cast<double>(*tickBefore);
    displayTime_ = *time;

    const Tick reached = floorTick(displayTime_);
    shownTick_ = std::max(shownTick_, reached - Horizons{arena_.tickMs}.kept);
    while (onTickShown_ && shownTick_ < reached) {
        replay_.advanceTo(++shownTick_);
        const std::optional<Tick> stepped = replay_.tick();
        if (!stepped || *stepped > shownTick_) continue;
        const auto lateTicks = static_cast<float>(shownTick_ - *stepped);
        onTickShown_({shownTick_, replay_.pool(), std::min(lateTicks, maxExtrapolatedTicks(arena_.tickMs))});
    }
    replay_.advanceTo(reached + 1);
    if (wasExtrapolating && replay_.tick() != tickBefore) ++catchUpCount_;
}

void Replica::advanceInputs(Time now, const InputSource& nextInput) {
    inputTime_ = uplink_.advance(now);
    if (!inputTime_ || ownSlot_ == noSlot) return;
    const Tick due = floorTick(*inputTime_);
    // The clock jumps back when the server has lost time. Waiting for it would leave the controls dead.
    if (due < predictor_.newestInputTick() - 1) {
        predictor_.rewind(due - 1);
        uplink_.rewind(due - 1);
    }
    // After a stall, the ticks that the server has already run need no input.
    const Tick first = std::max(predictor_.newestInputTick() + 1, due - Tick{maxRepeatedInputs} / 4);
    for (Tick tick = first; tick <= due; ++tick) predictor_.addInput(tick, nextInput());
}

bool Replica::fillPacket(InputPacket& packet, Time now) {
    if (!uplink_.isPacketDue(now, predictor_)) return false;
    downlink_.fill(packet, now);
    uplink_.fill(packet, now, predictor_, downlink_.newestTick());
    return true;
}

Time Replica::nextDeadline() const {
    const Time sendAt = uplink_.nextDeadline(predictor_);
    return isLive() ? std::min(sendAt, displayClock_.timeOf(floorTick(displayTime_) + 1)) : sendAt;
}

double Replica::predictedTime() const {
    if (!inputTime_ || predictor_.predictedTick() == noTick) return displayTime_;
    return std::min(*inputTime_ - 1, static_cast<double>(predictor_.predictedTick()));
}

const Frame& Replica::newestFrame() const {
    static const Frame none;
    const Frame* frame = tracks_.completeTick() ? tracks_.find(*tracks_.completeTick()) : nullptr;
    return frame != nullptr ? *frame : none;
}

}  // namespace seeker

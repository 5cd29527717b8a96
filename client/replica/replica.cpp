#include "client/replica/replica.hpp"

#include "shared/protocol/input_packet.hpp"

namespace seeker {
namespace {

constexpr float largeCorrectionM = 0.25F;

Tick floorTick(double time) {
    return static_cast<Tick>(std::floor(time));
}

}  // namespace

Replica::Replica(const Arena& arena, TickObserver onTickShown)
    : arena_(arena),
      onTickShown_(std::move(onTickShown)),
      tracks_(arena),
      replay_(arena, tracks_),
      predictor_(arena) {}

void Replica::start(const FeedStart& start) {
    if (listener_ != nullptr) listener_->beforeStart();
    tracks_.clear();
    replay_.restart(start.tick, start.flight);
    ownSlot_ = start.ownSlot;
    takenTick_ = noTick;
    predictor_.forgetShip();
}

void Replica::take(const FeedParcel& parcel) {
    for (const TrackPiece& piece : parcel.tracks) tracks_.add(piece);
    for (const NumberedLaunch& launch : parcel.launches) replay_.add(launch);
    for (const ProjectileUpdate& entry : parcel.projectiles) {
        if (entry.mask & dirty::launch) replay_.add(NumberedLaunch{entry.id, entry.launch});
        if (entry.hasState())
            replay_.add(StateNews{parcel.tick, entry.form, (entry.mask & dirty::bounce) != 0, entry.state,
                                  entry.keepsVelocity});
        if (entry.mask & dirty::lure) replay_.add(NumberedLure{entry.id, entry.lure});
        if (entry.mask & dirty::explosion) replay_.add(NumberedExplosion{entry.id, entry.explosion});
    }
    for (const Check& check : parcel.checks) replay_.add(parcel.tick, check);
    if (parcel.status) predictor_.confirmStatus(parcel.tick, *parcel.status);
    if (listener_ != nullptr) listener_->afterParcel(parcel);
}

AdvanceReport Replica::advance(const FeedTimes& times, const InputSource& nextInput) {
    AdvanceReport report;
    confirmPredictions(report);
    if (times.display) advanceDisplay(*times.display);
    inputTime_ = times.input;
    advanceInputs(nextInput, report);
    report.checks = replay_.checkCount() - std::exchange(countedChecks_, replay_.checkCount());
    return report;
}

void Replica::confirmPredictions(AdvanceReport& report) {
    const Tick complete = tracks_.completeTick().value_or(noTick);
    if (complete <= takenTick_) return;
    const Tick first = std::max(takenTick_ + 1, tracks_.firstTick());
    for (Tick tick = first; tick <= complete; ++tick) {
        const Frame* frame = tracks_.find(tick);
        if (frame == nullptr || ownSlot_ >= frame->size()) continue;
        const std::optional<float> errorM = predictor_.confirm(tick, (*frame)[ownSlot_]);
        if (!errorM) continue;
        ++report.predictedTicks;
        if (*errorM > 0) ++report.corrections;
        if (*errorM > largeCorrectionM) ++report.largeCorrections;
    }
    takenTick_ = complete;
}

void Replica::advanceDisplay(double time) {
    const std::optional<Tick> tickBefore = replay_.tick();
    const bool wasExtrapolating = tickBefore && isStarved();
    displayTime_ = time;

    const Tick reached = floorTick(displayTime_);
    const Tick kept = Horizons{arena_.tickMs}.kept;
    // A clock that comes back this far ran on while the server stood still, and those ticks are yet to come.
    if (shownTick_ > reached + kept) shownTick_ = reached;
    shownTick_ = std::max(shownTick_, reached - kept);
    while (onTickShown_ && shownTick_ < reached) {
        replay_.advanceTo(++shownTick_);
        const std::optional<Tick> stepped = replay_.tick();
        if (!stepped || *stepped > shownTick_) continue;
        const auto lateTicks = static_cast<float>(shownTick_ - *stepped);
        onTickShown_({shownTick_, replay_.pool(), std::min(lateTicks, maxExtrapolatedTicks())});
    }
    replay_.advanceTo(reached + 1);
    if (wasExtrapolating && replay_.tick() != tickBefore) ++catchUpCount_;
}

void Replica::advanceInputs(const InputSource& nextInput, AdvanceReport& report) {
    if (!inputTime_ || ownSlot_ == noSlot) return;
    const Tick due = floorTick(*inputTime_);
    // The clock jumps back when the server has lost time. Waiting for it would leave the controls dead.
    if (due < predictor_.newestInputTick() - 1) {
        predictor_.rewind(due - 1);
        report.rewoundTo = due - 1;
    }
    // After a stall, the ticks that the server has already run need no input.
    const Tick first = std::max(predictor_.newestInputTick() + 1, due - Tick{maxRepeatedInputs} / 4);
    for (Tick tick = first; tick <= due; ++tick) predictor_.addInput(tick, nextInput());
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

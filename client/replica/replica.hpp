#pragma once

#include <functional>

#include "client/replica/feed.hpp"
#include "client/replica/projectile_replay.hpp"
#include "client/replica/ship_predictor.hpp"
#include "client/replica/shown_tick.hpp"
#include "client/replica/techniques.hpp"

namespace seeker {

/// What one Replica::advance() found.
struct AdvanceReport {
    /// Ticks on which the prediction of the player's ship was held against the truth.
    std::uint64_t predictedTicks = 0;
    /// Those on which it was off at all, and by more than 0.25 m.
    std::uint64_t corrections = 0;
    std::uint64_t largeCorrections = 0;
    /// Checksums compared since the last report.
    std::uint64_t checks = 0;
    /// Set if the input time went back, and the inputs after this tick were withdrawn.
    std::optional<Tick> rewoundTo;
};

/// The client's copy of one match, built from a feed. Everything is shown at the feed's display time, and the
/// player's own ship is flown ahead to its input time.
class Replica {
public:
    /// The pilot's input for the next tick.
    using InputSource = std::function<Input()>;

    /// The arena must outlive it.
    Replica(const Arena& arena, TickObserver onTickShown);

    void setTechniques(const Techniques& techniques) { techniques_ = techniques; }
    /// Null for none.
    void setListener(FeedListener* listener) { listener_ = listener; }
    void start(const FeedStart& start);
    /// Whether a parcel of that tick can be held until its time.
    [[nodiscard]] bool hasRoomFor(Tick tick) const { return replay_.hasRoomFor(tick); }
    void take(const FeedParcel& parcel);
    /// Call it after the parcels that have come.
    AdvanceReport advance(const FeedTimes& times, const InputSource& nextInput);

    /// Whether there is anything to show.
    [[nodiscard]] bool isLive() const { return replay_.tick().has_value(); }
    /// Whether the display has run past the newest tick, and so extrapolates or stands still.
    [[nodiscard]] bool isStarved() const {
        return displayTime_ > static_cast<double>(replay_.tick().value_or(noTick));
    }
    [[nodiscard]] float maxExtrapolatedTicks() const {
        return static_cast<float>(techniques_.extrapolationMs) / static_cast<float>(arena_.tickMs);
    }
    /// In ticks, with the fraction.
    [[nodiscard]] double displayTime() const { return displayTime_; }
    /// The time at which the player's ship is drawn: between its two newest predictions.
    [[nodiscard]] double predictedTime() const;
    /// The tick whose input is sampled now. Nothing until the feed knows it.
    [[nodiscard]] std::optional<double> inputTime() const { return inputTime_; }
    /// Rises whenever what was shown has turned out to be wrong.
    [[nodiscard]] std::uint64_t revisionCount() const { return catchUpCount_ + replay_.revisionCount(); }

    [[nodiscard]] const Arena& arena() const { return arena_; }
    [[nodiscard]] const Techniques& techniques() const { return techniques_; }
    [[nodiscard]] Slot ownSlot() const { return ownSlot_; }
    [[nodiscard]] const TrackStore& tracks() const { return tracks_; }
    /// The newest whole one; empty before the first.
    [[nodiscard]] const Frame& newestFrame() const;
    [[nodiscard]] const ShipPredictor& predictor() const { return predictor_; }
    [[nodiscard]] const ProjectileReplay& replay() const { return replay_; }
    [[nodiscard]] ProjectileReplay& replay() { return replay_; }

private:
    void confirmPredictions(AdvanceReport& report);
    void advanceDisplay(double time);
    void advanceInputs(const InputSource& nextInput, AdvanceReport& report);

    const Arena& arena_;
    TickObserver onTickShown_;
    FeedListener* listener_ = nullptr;
    Techniques techniques_;
    TrackStore tracks_;
    ProjectileReplay replay_;
    ShipPredictor predictor_;
    Slot ownSlot_ = noSlot;
    /// The newest frame that the predictor has been given.
    Tick takenTick_ = noTick;
    Tick shownTick_ = noTick;
    double displayTime_ = 0;
    std::optional<double> inputTime_;
    std::uint64_t catchUpCount_ = 0;
    std::uint64_t countedChecks_ = 0;
};

}  // namespace seeker

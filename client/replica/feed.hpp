// What a replica consumes. A feed is whatever gives it these: it starts the replica, hands it each tick's
// parcels in any order, and tells it the time. What changes between ticks goes to the Board.
#pragma once

#include <optional>
#include <span>

#include "shared/schemes/scheme_table.hpp"

namespace seeker {

/// "Forget what you know." Tracks that need no earlier ones must follow.
struct FeedStart {
    Tick tick = 0;
    /// noSlot to watch.
    Slot ownSlot = noSlot;
    ClientFlight flight = ClientFlight::Replays;
};

/// Some or all of what is to be said at one tick. It names only weapons that the arena has.
struct FeedParcel {
    Tick tick = 0;
    /// Of this tick or earlier ones.
    std::span<const TrackPiece> tracks;
    std::span<const NumberedLaunch> launches;
    /// Any coded Guide has been given its state.
    std::span<const ProjectileUpdate> projectiles;
    std::span<const Check> checks;
    /// Of the own ship.
    std::optional<PilotStatus> status;
};

/// Hears all that a replica is fed.
class FeedListener {
public:
    virtual ~FeedListener() = default;

    /// The replica still knows what it is about to forget.
    virtual void beforeStart() = 0;
    virtual void afterParcel(const FeedParcel& parcel) = 0;
};

/// Both in ticks, with the fraction, and empty until known.
struct FeedTimes {
    /// What to show.
    std::optional<double> display;
    /// The tick whose input is to be sampled now.
    std::optional<double> input;
};

}  // namespace seeker

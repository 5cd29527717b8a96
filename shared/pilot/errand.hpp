// Reasons to fly somewhere other than at the nearest enemy. A pilot reads them from the props, as a player
// does, and is never told the mode.
#pragma once

#include <optional>

#include "shared/pilot/pilot.hpp"

namespace seeker {

/// The pilot goes on locking and firing on the way, and circles the goal once it is there.
struct Errand {
    Vec3 goal;
    /// Unless set, as the pilot likes.
    std::optional<std::uint8_t> heightM;
    /// Then it drops flares, but holds its course under fire.
    bool isSteadfast = false;
};

/// What a pilot is inclined to, for a while.
struct Leaning {
    bool guardsHome = false;
    /// Whether it thinks of cover, height and its friends, or only of the target.
    bool isWise = true;
};

/// Each gives nothing without its props, or when a fight is the better use of the time.
[[nodiscard]] std::optional<Errand> pickupErrand(const PilotView& view);
[[nodiscard]] std::optional<Errand> flagErrand(const PilotView& view, Leaning leaning);
[[nodiscard]] std::optional<Errand> stormErrand(const PilotView& view, Leaning leaning);

/// How many of the pilot's living friends are nearer to the point than it is.
[[nodiscard]] int countNearerFriends(const PilotView& view, Vec3 point);

/// The best place near `around` to circle low, out of sight of `eye`; or, with no such place, the lowest.
[[nodiscard]] Vec3 findCover(const Terrain& terrain, Vec3 around, Vec3 eye);

}  // namespace seeker

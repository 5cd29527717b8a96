// Where to point a weapon, and whether a shot is worth taking. All of it follows from a weapon's
// properties, so it holds for weapons from a user's file too.
#pragma once

#include "shared/sim/arena.hpp"

namespace seeker {

/// Where the target will be when a shot from `shooter` reaches it, if it flies straight on.
[[nodiscard]] Vec3 leadPoint(const Body& shooter, const Body& target, const FlightRules& rules);

/// Degrees above level that take a shot from rest to `offset` away, allowing for its fall.
[[nodiscard]] float elevationDegFor(Vec3 offset, const Weapon& weapon);

/// The health that a hit would take from the target per second of reloading, less for a weapon that is easily
/// shaken off.
[[nodiscard]] float worthOfShot(const FlightRules& rules, const Body& target);

/// Flies a shot along the shooter's nose, by the real rules, at a target that keeps its course and its
/// height above the ground. True if the shot would hit it, or burst close enough to hurt.
[[nodiscard]] bool wouldHurt(const Arena& arena, WeaponId weapon, const Body& shooter, const Body& target);

}  // namespace seeker

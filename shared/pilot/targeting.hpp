// Whom a ship may lock, and whom its pilot most likely means to.
#pragma once

#include "shared/sim/body.hpp"
#include "shared/sim/terrain.hpp"

namespace seeker {

inline constexpr float lockRangeM = 700;

/// Whether `slot` holds a living ship or turret that `ship`, in slot `own`, fights. Any slot is safe.
[[nodiscard]] bool isEnemy(const Frame& frame, Slot own, const Body& ship, Slot slot);

/// An enemy within lockRangeM, on any bearing. A lock also needs a line of sight to rise: see Lock.
[[nodiscard]] bool canLock(const Frame& frame, Slot own, const Body& ship, Slot slot);

[[nodiscard]] bool hasLineOfSight(const Terrain& terrain, Vec3 from, Vec3 to);

/// Whether a lock can rise: the target is in plain view, or carries a flag, which gives it away.
[[nodiscard]] bool isInSight(const Terrain& terrain, const Body& ship, const Body& target);

/// A bot clears a turret that is in its way. A player's lock takes one only for want of a ship.
enum class TurretRank : std::uint8_t { ByDistance, Last };

/// The most natural target in sight: near, near the nose, or with a flag. `current` is kept unless another is
/// clearly better. Out of sight, it is kept while `isHeld` (its lock is still full) or nothing else is in
/// sight.
[[nodiscard]] Slot chooseLock(const Frame& frame, const Terrain& terrain, Slot own, const Body& ship,
                              Slot current, bool isHeld = false, TurretRank turrets = TurretRank::Last);

/// The target after `current`, in a cycle through all in sight; chooseLock() without a current one.
[[nodiscard]] Slot nextLock(const Frame& frame, const Terrain& terrain, Slot own, const Body& ship,
                            Slot current);

}  // namespace seeker

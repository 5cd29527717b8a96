// Whom a ship may lock, and whom its pilot most likely means to.
#pragma once

#include "shared/sim/body.hpp"
#include "shared/sim/terrain.hpp"

namespace seeker {

inline constexpr float lockRangeM = 700;

/// Whether `slot` holds a living ship or turret that `ship`, in slot `own`, fights. Any slot is safe.
[[nodiscard]] bool isEnemy(const Frame& frame, Slot own, const Body& ship, Slot slot);

/// The server's rule: an enemy within lockRangeM, on any bearing.
[[nodiscard]] bool canLock(const Frame& frame, Slot own, const Body& ship, Slot slot);

[[nodiscard]] bool hasLineOfSight(const Terrain& terrain, Vec3 from, Vec3 to);

/// The most natural target: near, near the nose and in plain view. `current` is kept unless another is
/// clearly better. noSlot if nothing can be locked.
[[nodiscard]] Slot chooseLock(const Frame& frame, const Terrain& terrain, Slot own, const Body& ship,
                              Slot current);

/// The target after `current`, in a cycle through all that can be locked; chooseLock() without a current one.
[[nodiscard]] Slot nextLock(const Frame& frame, const Terrain& terrain, Slot own, const Body& ship,
                            Slot current);

}  // namespace seeker

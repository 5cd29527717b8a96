// A turret's mind: it tracks the nearest ship in view, and fires once it points at it.
#pragma once

#include <optional>

#include "shared/sim/arena.hpp"

namespace seeker {

inline constexpr float turretRangeM = 320;
inline constexpr TurnRule turretTurnRule{.rateDegPerS = 50, .accuracy = 0.8F};

struct TurretOrder {
    /// For Body::turn.
    std::int16_t turn = 0;
    Slot target = noSlot;
    /// Set when, after that turn, it points at the target.
    std::optional<Aim> aim;
};

/// The weapon that is easiest to escape and still a threat: a heat seeker, or failing that any that homes.
[[nodiscard]] WeaponId chooseTurretWeapon(const Arena& arena);

/// What the living turret in `slot` does in the next tick.
[[nodiscard]] TurretOrder aimTurret(const Arena& arena, const Frame& frame, Slot slot, WeaponId weapon);

}  // namespace seeker

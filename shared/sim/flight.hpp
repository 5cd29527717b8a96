// The flight rules for one projectile: the readable reference. A flight is a pure function of its
// launch, its weapon, the terrain and its target's positions, which is why clients can replay it.
#pragma once

#include <cstdint>
#include <optional>

#include "shared/sim/body.hpp"
#include "shared/sim/terrain.hpp"
#include "shared/sim/weapon.hpp"

namespace seeker {

/// Rises with any change to what a flight or coast() computes. Recordings name it, so the older rules must
/// then stay, for those to be played by.
inline constexpr int flightRulesVersion = 1;

/// A vector shorter than this has no direction, and steers nothing.
inline constexpr float shortestVector = 1e-6F;

/// A weapon worked out for one tick length, without libm, so every machine gets the same bits.
struct FlightRules {
    /// The weapon must be free of faults.
    FlightRules(Weapon weaponToFly, int tickLengthMs);

    /// Whether a contact at that age is a bounce.
    [[nodiscard]] bool bouncesAt(std::int32_t ageTicks) const {
        return weapon.isBallistic && ageTicks < firstArmedTicks;
    }

    Weapon weapon;
    int tickMs;
    float dt;
    /// The projectile vanishes on the tick that would give it this age.
    std::int32_t lifetimeTicks;
    /// The first age at which it steers.
    std::int32_t firstSteerTicks;
    /// Ticks from one shot to the next: at least 1.
    std::int32_t reloadTicks;
    /// The first age at which a contact explodes.
    std::int32_t firstArmedTicks;
    /// Ticks from one of a heat seeker's locks to the next.
    std::int32_t relockTicks;
    Angle elevation;

    /// What one tick takes from the vertical speed; 0 unless ballistic.
    float gravityStepMps = 0;
    /// How far one tick may move it toward its band.
    float followReachM = 0;
    /// The weights of the way to the target and of the present direction in one tick's guidance.
    float guideShare = 0;
    float keepShare = 1;
    /// Of the angle that a heat seeker turns in one tick; the chord is on the unit circle.
    float turnSine = 0;
    float turnCosine = 1;
    float turnChordSquared = 0;
};

struct Aim {
    Angle heading = 0;
    Angle elevation = 0;

    friend bool operator==(Aim, Aim) = default;
};

/// All that starts a flight. The rest is read from the frame of that tick.
struct Launch {
    Tick tick = 0;
    Slot shooter = 0;
    WeaponId weapon = 0;
    /// Alive in that tick's frame, or noSlot.
    Slot target = noSlot;
    /// Unless set: along the nose, at the weapon's elevation.
    std::optional<Aim> aim;

    friend bool operator==(const Launch&, const Launch&) = default;
};

struct Projectile {
    ProjectileId id = 0;
    WeaponId weapon = 0;
    Slot shooter = noSlot;
    Target target;
    /// 0 on the tick of the launch.
    std::int32_t ageTicks = 0;
    Vec3 position;
    Vec3 velocity;
    /// A heat seeker's aim, and the age at which it took it; 0 before its first lock. Zero for other weapons.
    Vec3 wanted;
    std::int32_t lockAgeTicks = 0;

    friend bool operator==(const Projectile&, const Projectile&) = default;
};

/// The projectile at age 0. `frame` is that of the launch's tick, and must hold the shooter and any target.
[[nodiscard]] Projectile launchProjectile(ProjectileId id, const Launch& launch, const FlightRules& rules,
                                          const Frame& frame);

/// `aim` is a unit vector.
[[nodiscard]] Vec3 launchVelocity(Vec3 aim, Vec3 shooterVelocity, const FlightRules& rules);

/// One tick, all but collisions: expiry, gravity, steering, moving and terrain following.
/// `targetCentre` is empty without a living target. Returns false, and moves nothing, if it expires.
[[nodiscard]] bool stepProjectile(Projectile& projectile, const FlightRules& rules, const Terrain& terrain,
                                  std::optional<Vec3> targetCentre);

/// The same, with the target looked up in the frame of the tick being stepped to.
[[nodiscard]] bool stepProjectile(Projectile& projectile, const FlightRules& rules, const Terrain& terrain,
                                  const Frame& frame);

/// Covers every bit of the state.
[[nodiscard]] std::uint64_t hashOf(const Projectile& projectile);

}  // namespace seeker

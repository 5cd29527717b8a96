// Every expression here is part of the protocol: reordering one changes the last bits of a flight.
#include "shared/sim/flight.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <utility>

#include "shared/sim/portable_math.hpp"
#include "shared/sim/random.hpp"

namespace seeker {
namespace {

constexpr double gravityMps2 = 9.81;

// The rules for one lane.
using Real = float;
using Mask = bool;
using Vector = Vec3;
using std::max;
using std::min;

Vec3 select(bool condition, Vec3 yes, Vec3 no) {
    return condition ? yes : no;
}

bool all(bool condition) {
    return condition;
}

#include "shared/sim/steering-inl.hpp"

void seekHeat(Projectile& projectile, const Measured& toTarget, const FlightRules& rules) {
    const bool isLockDue =
        projectile.lockAgeTicks == 0 || projectile.lockAgeTicks <= projectile.ageTicks - rules.relockTicks;
    if (isLockDue && hasDirection(toTarget)) {
        projectile.wanted = toTarget.unit;
        projectile.lockAgeTicks = projectile.ageTicks;
    }
    if (projectile.lockAgeTicks != 0) {
        projectile.velocity = turnedVelocity(projectile.velocity, projectile.wanted, rules);
    }
}

/// The first age, in ticks, that is more than `delayMs`.
std::int32_t firstTickAfter(std::int32_t delayMs, int tickMs) {
    return delayMs / tickMs + 1;
}

}  // namespace

FlightRules::FlightRules(Weapon weaponToFly, int tickLengthMs)
    : weapon(std::move(weaponToFly)),
      tickMs(tickLengthMs),
      dt(static_cast<float>(tickMs) / 1000),
      lifetimeTicks(weapon.lifetimeMs / tickMs),
      firstSteerTicks(firstTickAfter(weapon.trackDelayMs, tickMs)),
      reloadTicks(std::max(1, (weapon.reloadTimeMs + tickMs - 1) / tickMs)),
      firstArmedTicks(firstTickAfter(weapon.armingDelayMs, tickMs)),
      relockTicks(firstTickAfter(weapon.relockDelayMs, tickMs)),
      elevation(angleFromDeg(weapon.elevationDeg)) {
    const double seconds = tickMs / 1000.0;
    if (weapon.isBallistic) gravityStepMps = static_cast<float>(gravityMps2 * weapon.gravityMod * seconds);
    followReachM = static_cast<float>(weapon.speedTerrainFollowing * seconds);

    const double kept = powerIn32nds(1 - weapon.precision / 100.0, tickMs);
    guideShare = static_cast<float>(1 - kept);
    keepShare = static_cast<float>(kept);

    const double stepTurns = std::min(weapon.turnRateDegPerS * seconds / 360, 0.5);
    const SineCosine step = sineCosineOfTurns(stepTurns);
    turnSine = static_cast<float>(step.sine);
    turnCosine = static_cast<float>(step.cosine);
    // Half a turn reaches everything, so its chord is made longer than any that rounding can give.
    const double chord = stepTurns < 0.5 ? 2 * sineCosineOfTurns(stepTurns / 2).sine : 3;
    turnChordSquared = static_cast<float>(chord * chord);
}

Projectile launchProjectile(ProjectileId id, const Launch& launch, const FlightRules& rules,
                            const Frame& frame) {
    assert(launch.shooter < frame.size());
    const Body& shooter = frame[launch.shooter];
    const Aim aim = launch.aim.value_or(Aim{shooter.heading, rules.elevation});
    return {
        .id = id,
        .weapon = launch.weapon,
        .shooter = launch.shooter,
        .target = launch.target < frame.size() ? Target{launch.target, frame[launch.target].life} : Target{},
        .position = shooter.position(),
        .velocity =
            launchVelocity(directionOf(aim.heading, aim.elevation), shooter.velocity(rules.tickMs), rules),
    };
}

Vec3 launchVelocity(Vec3 aim, Vec3 shooterVelocity, const FlightRules& rules) {
    return aim * rules.weapon.muzzleVelocity + shooterVelocity * rules.weapon.velInheritFactor;
}

bool stepProjectile(Projectile& projectile, const FlightRules& rules, const Terrain& terrain,
                    std::optional<Vec3> targetCentre) {
    if (projectile.ageTicks >= rules.lifetimeTicks - 1) return false;
    ++projectile.ageTicks;

    projectile.velocity.z -= rules.gravityStepMps;

    if (targetCentre && rules.weapon.isHoming() && projectile.ageTicks >= rules.firstSteerTicks) {
        const Measured toTarget = measure(*targetCentre - projectile.position);
        if (rules.weapon.isGuided) {
            projectile.velocity = guidedVelocity(projectile.velocity, toTarget, rules);
        } else {
            seekHeat(projectile, toTarget, rules);
        }
    }

    projectile.position = projectile.position + projectile.velocity * rules.dt;
    if (rules.weapon.isTerrainFollowing) {
        Vec3& at = projectile.position;
        at.z = followedHeight(at.z, terrain.heightAt(at.x, at.y), rules);
    }
    return true;
}

bool stepProjectile(Projectile& projectile, const FlightRules& rules, const Terrain& terrain,
                    const Frame& frame) {
    const Body* target = findBody(frame, projectile.target);
    return stepProjectile(projectile, rules, terrain,
                          target != nullptr ? std::optional{target->position()} : std::nullopt);
}

std::uint64_t hashOf(const Projectile& projectile) {
    std::uint64_t hash = 0x9E3779B97F4A7C15ULL;
    const auto add = [&hash](auto high, auto low) {
        hash = mixBits(hash ^ (std::uint64_t{std::bit_cast<std::uint32_t>(high)} << 32 |
                               std::bit_cast<std::uint32_t>(low)));
    };
    add(projectile.id, std::uint32_t{projectile.weapon} << 16 | projectile.shooter);
    add(std::uint32_t{projectile.target.slot} << 16 | projectile.target.life, projectile.ageTicks);
    add(projectile.position.x, projectile.velocity.x);
    add(projectile.position.y, projectile.velocity.y);
    add(projectile.position.z, projectile.velocity.z);
    add(projectile.wanted.x, projectile.wanted.y);
    add(projectile.wanted.z, projectile.lockAgeTicks);
    return hash;
}

}  // namespace seeker

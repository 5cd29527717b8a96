#include "shared/pilot/gunnery.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "shared/sim/collision.hpp"

namespace seeker {
namespace {

constexpr float gravityMps2 = 9.81F;
/// Nobody holds a course for longer, so looking further ahead tells nothing.
constexpr int foresightMs = 5000;
/// The part of a blast's radius within which it does worthwhile damage.
constexpr float usefulBlastShare = 0.75F;
/// Flares and hard turns take the rest.
constexpr float heatSeekerTrust = 0.6F;

float flightSeconds(float distanceM, float speedMps) {
    return std::min(distanceM / std::max(speedMps, 1.F), foresightMs / 1000.F);
}

float heightAboveGroundM(const Terrain& terrain, Vec3 point) {
    return point.z - terrain.heightAt(point.x, point.y);
}

}  // namespace

Vec3 leadPoint(const Body& shooter, const Body& target, const FlightRules& rules) {
    const float speedMps =
        rules.weapon.muzzleVelocity + rules.weapon.velInheritFactor * length(shooter.velocity(rules.tickMs));
    Vec3 drift = target.velocity(rules.tickMs);
    drift.z = 0;
    // The lead changes the distance, which changes the lead; a few rounds settle it.
    Vec3 point = target.position();
    for (int round = 0; round < 3; ++round) {
        point = target.position() + drift * flightSeconds(distance(shooter.position(), point), speedMps);
    }
    return point;
}

float elevationDegFor(Vec3 offset, const Weapon& weapon) {
    const float rangeM = length({offset.x, offset.y, 0});
    float riseM = offset.z;
    if (weapon.isBallistic) {
        const float seconds = flightSeconds(length(offset), weapon.muzzleVelocity);
        riseM += gravityMps2 * weapon.gravityMod * seconds * seconds / 2;
    }
    // Seen from the side, an elevation is a heading whose north is level and whose east is up.
    return shortestTurnDeg(0, headingDegOf({riseM, rangeM, 0}));
}

float worthOfShot(const FlightRules& rules, const Body& target) {
    const Weapon& weapon = rules.weapon;
    const float damage = std::min<float>(weapon.directDamage + weapon.radiusDamage / 2, target.health);
    const float reloadSeconds = static_cast<float>(rules.reloadTicks) * rules.dt;
    return damage / reloadSeconds * (weapon.isHeatSeeking ? heatSeekerTrust : 1);
}

bool wouldHurt(const Arena& arena, WeaponId weapon, const Body& shooter, const Body& target) {
    constexpr Slot targetSlot = 1;
    const FlightRules& rules = arena.rules[weapon];
    const Launch launch{.weapon = weapon, .target = rules.weapon.isHoming() ? targetSlot : noSlot};
    Projectile shot = launchProjectile(0, launch, rules, Frame{shooter, target});

    const Vec3 stride = target.velocity(arena.tickMs) * rules.dt;
    const float heightM = heightAboveGroundM(arena.terrain, target.position());
    Vec3 centre = target.position();
    for (int ageMs = 0; ageMs < foresightMs; ageMs += arena.tickMs) {
        centre = centre + stride;
        centre.z = arena.terrain.heightAt(centre.x, centre.y) + heightM;
        const Vec3 from = shot.position;
        if (!stepProjectile(shot, rules, arena.terrain, centre)) return false;

        const std::array obstacles{Obstacle{targetSlot, centre}};
        const std::optional<Contact> contact = findContact(shot, from, rules, arena.terrain, obstacles);
        if (!contact) continue;
        const Impact impact = resolveContact(shot, *contact, rules);
        if (impact == Impact::Ground) {
            return distance(contact->point, centre) < rules.weapon.damageRadiusM * usefulBlastShare;
        }
        if (impact != Impact::Bounce) return impact == Impact::Hit;
    }
    return false;
}

}  // namespace seeker

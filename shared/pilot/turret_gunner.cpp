#include "shared/pilot/turret_gunner.hpp"

#include <algorithm>

#include "shared/pilot/gunnery.hpp"
#include "shared/pilot/targeting.hpp"

namespace seeker {
namespace {

Slot nearestShipInView(const Terrain& terrain, const Frame& frame, Slot own) {
    const Body& turret = frame[own];
    Slot nearest = noSlot;
    float nearestM = turretRangeM;
    for (std::size_t index = 0; index < frame.size(); ++index) {
        const auto slot = static_cast<Slot>(index);
        if (frame[slot].kind != BodyKind::Ship || frame[slot].isShielded ||
            !isEnemy(frame, own, turret, slot))
            continue;
        const float distanceM = distance(turret.position(), frame[slot].position());
        if (distanceM < nearestM && hasLineOfSight(terrain, turret.position(), frame[slot].position())) {
            nearest = slot;
            nearestM = distanceM;
        }
    }
    return nearest;
}

}  // namespace

WeaponId chooseTurretWeapon(const Arena& arena) {
    const auto suitability = [](const FlightRules& rules) {
        if (rules.weapon.isHeatSeeking) return 2;
        return rules.weapon.isGuided ? 1 : 0;
    };
    const std::span<const FlightRules> weapons = arena.shipWeapons();
    return static_cast<WeaponId>(std::ranges::max_element(weapons, {}, suitability) - weapons.begin());
}

TurretOrder aimTurret(const Arena& arena, const Frame& frame, Slot slot, WeaponId weapon) {
    TurretOrder order{.target = nearestShipInView(arena.terrain, frame, slot)};
    if (order.target == noSlot) return order;

    const FlightRules& rules = arena.rules[weapon];
    const Body& turret = frame[slot];
    const Body& ship = frame[order.target];
    const Vec3 goal = rules.weapon.isHoming() ? ship.position() : leadPoint(turret, ship, rules);
    const Vec3 offset = goal - turret.position();
    const float wantedDeg = headingDegOf(offset);
    const float nextDeg = turnGradually(degFromAngle(turret.heading), wantedDeg, turretTurnRule, rules.dt);

    const Angle heading = angleFromDeg(nextDeg);
    order.turn = static_cast<std::int16_t>(heading - turret.heading);
    if (isOnHeading(nextDeg, wantedDeg, turretTurnRule)) {
        order.aim = Aim{heading, angleFromDeg(elevationDegFor(offset, rules.weapon))};
    }
    return order;
}

}  // namespace seeker

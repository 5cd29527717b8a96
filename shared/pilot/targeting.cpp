#include "shared/pilot/targeting.hpp"

#include <cmath>
#include <limits>

namespace seeker {
namespace {

// Each drawback of a target counts as so much more distance.
constexpr float costPerDegOffNoseM = 5;
constexpr float shieldedCostM = 200;
constexpr float turretCostM = 100;
/// More than all the rest can add up to.
constexpr float lastResortCostM = 10'000;
constexpr float carrierWorthM = 1000;
/// A change of target costs the time to lock again.
constexpr float switchingCostM = 300;

float lockCostM(const Body& ship, const Body& target, TurretRank turrets) {
    const Vec3 offset = target.position() - ship.position();
    const float offNoseDeg = std::abs(shortestTurnDeg(degFromAngle(ship.heading), headingDegOf(offset)));
    float costM = length(offset) + offNoseDeg * costPerDegOffNoseM;
    if (target.isShielded) costM += shieldedCostM;
    if (target.kind == BodyKind::Turret) costM += turrets == TurretRank::Last ? lastResortCostM : turretCostM;
    if (target.isCarrying) costM -= carrierWorthM;
    return costM;
}

}  // namespace

bool isEnemy(const Frame& frame, Slot own, const Body& ship, Slot slot) {
    if (slot == own || slot >= frame.size()) return false;
    const Body& other = frame[slot];
    if (other.kind != BodyKind::Ship && other.kind != BodyKind::Turret) return false;
    return ship.team == Team::None || ship.team != other.team;
}

bool canLock(const Frame& frame, Slot own, const Body& ship, Slot slot) {
    return isEnemy(frame, own, ship, slot) && distance(ship.position(), frame[slot].position()) <= lockRangeM;
}

bool hasLineOfSight(const Terrain& terrain, Vec3 from, Vec3 to) {
    return !terrain.firstContact(from, to).has_value();
}

bool isInSight(const Terrain& terrain, const Body& ship, const Body& target) {
    return target.isCarrying || hasLineOfSight(terrain, ship.position(), target.position());
}

Slot chooseLock(const Frame& frame, const Terrain& terrain, Slot own, const Body& ship, Slot current,
                bool isHeld, TurretRank turrets) {
    Slot best = canLock(frame, own, ship, current) ? current : noSlot;
    float bestCostM = std::numeric_limits<float>::max();
    for (std::size_t index = 0; index < frame.size(); ++index) {
        const auto slot = static_cast<Slot>(index);
        if (!canLock(frame, own, ship, slot)) continue;
        const float costM = lockCostM(ship, frame[slot], turrets) + (slot == current ? 0 : switchingCostM);
        if (costM >= bestCostM) continue;
        if ((slot == current && isHeld) || isInSight(terrain, ship, frame[slot])) {
            best = slot;
            bestCostM = costM;
        }
    }
    return best;
}

Slot nextLock(const Frame& frame, const Terrain& terrain, Slot own, const Body& ship, Slot current) {
    if (current >= frame.size()) return chooseLock(frame, terrain, own, ship, noSlot);
    for (std::size_t ahead = 1; ahead <= frame.size(); ++ahead) {
        const auto slot = static_cast<Slot>((current + ahead) % frame.size());
        if (!canLock(frame, own, ship, slot)) continue;
        if (slot == current || isInSight(terrain, ship, frame[slot])) return slot;
    }
    return noSlot;
}

}  // namespace seeker

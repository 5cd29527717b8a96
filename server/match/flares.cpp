#include "server/match/flares.hpp"

#include <algorithm>
#include <limits>

namespace seeker {
namespace {

static_assert(maxShips + maxTurrets + maxFlares < maxSlots,
              "Flares must never take the slot that a ship needs, and one is kept for a winner who leaves");

/// Back and to one side: a missile that flew through a flare dead astern would go on into the ship.
constexpr int throwAngle = anglesPerTurn / 3;
constexpr int throwMps = 25;
constexpr float sinkM = 10;
constexpr float groundClearanceM = 2;

Body flareFrom(const Body& ship, const Terrain& terrain, Tick burnTicks) {
    Body flare{.x = ship.x, .y = ship.y, .z = ship.z, .kind = BodyKind::Flare, .team = ship.team};
    flare.heading = static_cast<Angle>(ship.heading + (ship.turn > 0 ? -throwAngle : throwAngle));
    flare.speed = static_cast<std::int16_t>(throwMps * speedStepsPerMps);

    const Vec3 end = ship.position() + directionOf(flare.heading) * (throwMps * flareBurnMs / 1000.F);
    const float endM = std::max(end.z - sinkM, terrain.heightAt(end.x, end.y) + groundClearanceM);
    const Tick climb = gridFromMetres(endM - end.z) / burnTicks;
    flare.climb = static_cast<std::int16_t>(std::min<Tick>(climb, std::numeric_limits<std::int16_t>::max()));
    return flare;
}

}  // namespace

void FlareRack::recharge(int elapsedMs) {
    chargeMs_ = std::max(chargeMs_, std::min(chargeMs_ + elapsedMs, flareStock * flareRechargeMs));
    waitMs_ = std::max(waitMs_ - elapsedMs, 0);
}

void FlareRack::take() {
    chargeMs_ -= flareRechargeMs;
    waitMs_ = flareIntervalMs;
}

void Flares::move() {
    while (!burning_.empty() && burning_.front().outTick <= world_.tick) {
        world_.slots.release(burning_.front().slot);
        burning_.pop_front();
    }
    for (const Flare& flare : burning_) {
        world_.slots[flare.slot] = coast(world_.slots[flare.slot], world_.arena.tickMs);
    }
}

bool Flares::drop(Slot ship) {
    if (burning_.size() >= maxFlares) return false;
    const Tick burnTicks = world_.ticksIn(flareBurnMs);
    const Slot slot = world_.slots.claim(flareFrom(world_.slots[ship], world_.arena.terrain, burnTicks));
    burning_.push_back({slot, {ship, world_.slots[ship].life}, world_.tick + burnTicks});
    return true;
}

void Flares::lure() {
    if (burning_.empty()) return;
    newestOf_.assign(world_.frame.size(), nullptr);
    for (const Flare& flare : burning_) newestOf_[flare.ship.slot] = &flare;
    for (const ProjectileGroup& group : world_.projectiles.groups()) {
        if (group.isHeatSeeking) lure(group);
    }
}

void Flares::lure(const ProjectileGroup& seekers) {
    for (std::size_t row = 0; row < seekers.size(); ++row) {
        const Target target = seekers.target[row];
        const Flare* flare = target.isSet() ? newestOf_[target.slot] : nullptr;
        if (flare == nullptr || flare->ship != target) continue;
        const Body& decoy = world_.frame[flare->slot];
        if (distance(seekers.position[row], decoy.position()) > flareLureM) continue;

        world_.projectiles.retarget(seekers.id[row], {flare->slot, decoy.life});
        world_.events.retargets.push_back(seekers.id[row]);
    }
}

}  // namespace seeker

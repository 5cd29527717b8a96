#include "server/match/turrets.hpp"

#include <algorithm>

namespace seeker {

Turrets::Turrets(World& world, Mode& mode)
    : world_(world), mode_(mode), weapon_(chooseTurretWeapon(world.arena)) {
    if (!world.rules.hasTurrets || world.hasSwarm()) return;
    for (const Body& body : mode.turrets()) {
        turrets_.push_back({.slot = world.slots.claim(body), .asBuilt = body, .nextShotTick = world.tick});
    }
}

void Turrets::move() {
    for (Turret& turret : turrets_) {
        Body& body = world_.slots[turret.slot];
        if (!body.isAlive() && world_.tick < turret.rebuildTick) continue;
        Body fresh = turret.asBuilt;
        fresh.team = mode_.keeperOfTurret(fresh.team);
        if (!body.isAlive() || body.team != fresh.team) world_.slots.revive(turret.slot, fresh);
        turret.order = aimTurret(world_.arena, world_.slots.bodies(), turret.slot, weapon_);
        body.turn = turret.order.turn;
        body = coast(body, world_.arena.tickMs);
    }
}

void Turrets::fire() {
    const Tick reloadTicks =
        std::max<Tick>(world_.ticksIn(turretReloadMs), world_.arena.rules[weapon_].reloadTicks);
    for (Turret& turret : turrets_) {
        const TurretOrder& order = turret.order;
        if (!order.aim || world_.tick < turret.nextShotTick) continue;
        if (world_.launch(
                {.shooter = turret.slot, .weapon = weapon_, .target = order.target, .aim = order.aim})) {
            turret.nextShotTick = world_.tick + reloadTicks;
        }
    }
}

void Turrets::noteDeath(Slot slot) {
    const auto turret = std::ranges::find(turrets_, slot, &Turret::slot);
    if (turret != turrets_.end()) turret->rebuildTick = world_.tick + world_.ticksIn(turretRebuildMs);
}

}  // namespace seeker

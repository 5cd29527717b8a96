#include "server/match/world.hpp"

#include "server/match/referee.hpp"

namespace seeker {

World::World(const Arena& matchArena, const MatchRules& matchRules)
    : arena(matchArena),
      rules(matchRules),
      standing(openingStanding(rules, arena.tickMs)),
      random(rules.seed),
      tick(rules.firstTick),
      slots(rules.firstLife),
      projectiles(arena),
      nextProjectileId(rules.firstProjectileId) {
    events.firstLaunchId = nextProjectileId;
}

void World::beginTick() {
    ++tick;
    events.clear(nextProjectileId);
}

bool World::launch(Launch order) {
    const auto isAlive = [this](Slot slot) { return slot < frame.size() && frame[slot].isAlive(); };
    if (!isAlive(order.shooter) || order.weapon >= arena.rules.size()) return false;
    if (standing.isOver || projectiles.size() >= maxLiveProjectiles) return false;

    const FlightRules& flight = arena.rules[order.weapon];
    order.tick = tick;
    if (!flight.weapon.isHoming() || !isAlive(order.target)) order.target = noSlot;
    const Projectile projectile = launchProjectile(nextProjectileId++, order, flight, frame);
    projectiles.put(projectile, projectile.position);
    events.launches.push_back(order);
    return true;
}

}  // namespace seeker

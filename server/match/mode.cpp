#include "server/match/mode.hpp"

#include "server/match/spawns.hpp"

namespace seeker {

Body Mode::spawn(Team team) {
    return spawnNearFight(world_.arena.terrain, world_.slots.bodies(), team, world_.random);
}

std::unique_ptr<Pilot> Mode::makeBot(std::uint64_t seed) {
    return makeFighter(world_.rules.botSkill, seed);
}

std::vector<Body> Mode::turrets() {
    return placeTurrets(world_.arena.terrain, world_.random);
}

}  // namespace seeker

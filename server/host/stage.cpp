#include "server/host/stage.hpp"

#include "shared/protocol/map_packing.hpp"

namespace seeker {

Stage::Stage(std::shared_ptr<const Arena> sharedArena, const MatchRules& rules, const Stage* before)
    : arena(std::move(sharedArena)),
      match(arena, rules),
      packedHeights(before != nullptr && before->arena == arena ? before->packedHeights
                                                                : packHeights(arena->terrain)),
      setup{.serial = static_cast<std::uint16_t>(before != nullptr ? before->setup.serial + 1 : 0),
            .mapName = match.arena().mapName,
            .tickMs = match.arena().tickMs,
            .isSwarm = rules.swarm > 0,
            .shape = match.arena().terrain.shape(),
            .packedBytes = static_cast<std::uint32_t>(packedHeights.size())} {
    for (const FlightRules& weapon : match.arena().rules) setup.weapons.push_back(weapon.weapon);
}

}  // namespace seeker

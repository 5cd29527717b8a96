#include "server/host/stage.hpp"

#include "server/modes/modes.hpp"

namespace seeker {

Stage::Stage(std::shared_ptr<const Venue> sharedVenue, const MatchRules& rules, std::uint16_t serial)
    : venue(std::move(sharedVenue)),
      match(armedFor(rules, venue->arena), rules, makeMode, venue->contacts),
      setup{.serial = serial,
            .mapName = match.arena().mapName,
            .tickMs = match.arena().tickMs,
            .isSwarm = rules.swarm > 0,
            .shape = match.arena().terrain.shape(),
            .packedBytes = static_cast<std::uint32_t>(venue->packedHeights.size()),
            .mapHash = venue->mapHash} {
    for (const FlightRules& weapon : match.arena().rules)
        (setup.weapons.size() < match.arena().shipWeaponCount ? setup.weapons : setup.modeWeapons)
            .push_back(weapon.weapon);
}

}  // namespace seeker

#include "server/host/stage.hpp"

#include "shared/protocol/map_packing.hpp"

namespace seeker {

Stage::Stage(std::shared_ptr<const Arena> arena, const MatchRules& rules, std::uint16_t serial)
    : match(std::move(arena), rules),
      packedHeights(packHeights(match.arena().terrain)),
      setup{.serial = serial,
            .mapName = match.arena().mapName,
            .tickMs = match.arena().tickMs,
            .isSwarm = rules.swarm > 0,
            .shape = match.arena().terrain.shape(),
            .packedBytes = static_cast<std::uint32_t>(packedHeights.size())} {
    for (const FlightRules& weapon : match.arena().rules) setup.weapons.push_back(weapon.weapon);
}

RosterChange diffRoster(const std::vector<PlayerRecord>& before, const std::vector<PlayerRecord>& after) {
    RosterChange change;
    auto old = before.begin();
    for (const PlayerRecord& player : after) {
        for (; old != before.end() && old->slot < player.slot; ++old) change.removed.push_back(old->slot);
        const bool wasThere = old != before.end() && old->slot == player.slot;
        if (!wasThere || *old != player) change.changed.push_back(player);
        if (wasThere) ++old;
    }
    for (; old != before.end(); ++old) change.removed.push_back(old->slot);
    return change;
}

}  // namespace seeker

#include "shared/protocol/roster_change.hpp"

namespace seeker {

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

void applyChange(std::vector<PlayerRecord>& roster, const RosterChange& change) {
    for (const Slot slot : change.removed)
        std::erase_if(roster, [slot](const PlayerRecord& player) { return player.slot == slot; });
    for (const PlayerRecord& player : change.changed) {
        auto at = std::ranges::lower_bound(roster, player.slot, {}, &PlayerRecord::slot);
        if (at == roster.end() || at->slot != player.slot) at = roster.emplace(at);
        *at = player;
    }
}

}  // namespace seeker

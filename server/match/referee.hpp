// When a match ends, and who has won it.
#pragma once

#include "server/match/match_rules.hpp"

namespace seeker {

/// A swarm has no teams and no limits, whatever the rules say.
[[nodiscard]] Standing openingStanding(const MatchRules& rules, int tickMs);

/// The best score, and whose it is. Nobody holds a lead that is shared.
struct Lead {
    std::int32_t score = 0;
    Slot pilot = noSlot;
    Team team = Team::None;
};

[[nodiscard]] Lead leadAmongTeams(const Standing& standing);

/// Ends the match if a limit has been reached by the end of `tick`. Without a leader, it is a draw.
void enforceLimits(Standing& standing, Lead lead, Tick tick);

}  // namespace seeker

#include "server/match/referee.hpp"

#include <algorithm>

namespace seeker {

Standing openingStanding(const MatchRules& rules, int tickMs) {
    if (rules.swarm > 0) return {};
    const int scoreLimit = rules.scoreLimit.value_or(factsOf(rules.mode).usualScoreLimit(rules.hasLobby));
    Standing standing{.mode = rules.mode, .scoreLimit = std::max(scoreLimit, 0), .isLobby = rules.isLobby};
    if (rules.timeLimitS > 0 && !rules.isLobby)
        standing.endTick = rules.firstTick + Tick{rules.timeLimitS} * 1000 / tickMs;
    return standing;
}

Lead leadAmongTeams(const Standing& standing) {
    const auto [blue, orange] = standing.teamScores;
    if (blue == orange) return {.score = blue};
    return {.score = std::max(blue, orange), .team = blue > orange ? Team::Blue : Team::Orange};
}

void enforceLimits(Standing& standing, Lead lead, Tick tick) {
    const bool isScoreReached = standing.scoreLimit > 0 && lead.score >= standing.scoreLimit;
    const bool isTimeUp = standing.endTick && tick >= *standing.endTick;
    if (!isScoreReached && !isTimeUp) return;
    standing.isOver = true;
    standing.winner = lead.pilot;
    standing.winningTeam = lead.team;
}

}  // namespace seeker

#include "shared/sim/scoring.hpp"

#include <algorithm>
#include <limits>

namespace seeker {
namespace {

/// A client's counts are whatever its server said.
void addOne(std::int32_t& count) {
    if (count < std::numeric_limits<std::int32_t>::max()) ++count;
}

}  // namespace

void scoreKill(const Kill& kill, std::span<PlayerRecord> roster, Standing& standing) {
    const auto victim = std::ranges::find(roster, kill.victim, &PlayerRecord::slot);
    if (victim == roster.end()) return;
    addOne(victim->deaths);
    const auto killer = std::ranges::find(roster, kill.killer, &PlayerRecord::slot);
    if (killer == roster.end() || killer == victim) return;
    addOne(killer->score);
    if (killer->team != Team::None && factsOf(standing.mode).isScoredByKills)
        addOne(standing.scoreOf(killer->team));
}

}  // namespace seeker

// What a kill is worth. Clients add kills up by this too, so a score travels only when it changes otherwise.
#pragma once

#include <span>

#include "shared/sim/events.hpp"
#include "shared/sim/standing.hpp"

namespace seeker {

/// A point for shooting down another's ship, also for the team if the mode counts kills, and a death for its
/// pilot. Turrets count for nothing.
void scoreKill(const Kill& kill, std::span<PlayerRecord> roster, Standing& standing);

}  // namespace seeker

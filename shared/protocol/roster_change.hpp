// Both rosters are in the order of their slots.
#pragma once

#include "shared/protocol/messages.hpp"

namespace seeker {

/// What turns `before` into `after`.
[[nodiscard]] RosterChange diffRoster(const std::vector<PlayerRecord>& before,
                                      const std::vector<PlayerRecord>& after);

void applyChange(std::vector<PlayerRecord>& roster, const RosterChange& change);

}  // namespace seeker

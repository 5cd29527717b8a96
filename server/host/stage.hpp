#pragma once

#include "server/replication/journal.hpp"
#include "shared/protocol/messages.hpp"

namespace seeker {

/// One match on one arena, with what clients download to join it.
struct Stage {
    Stage(std::shared_ptr<const Arena> arena, const MatchRules& rules, std::uint16_t serial);

    Match match;
    Journal journal{match};
    std::vector<std::uint8_t> packedHeights;
    Setup setup;
};

/// What turns `before` into `after`. Both are sorted by slot.
[[nodiscard]] RosterChange diffRoster(const std::vector<PlayerRecord>& before,
                                      const std::vector<PlayerRecord>& after);

}  // namespace seeker

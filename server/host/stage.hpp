#pragma once

#include "server/replication/journal.hpp"
#include "shared/protocol/messages.hpp"

namespace seeker {

/// One match on one arena, with what clients download to join it.
struct Stage {
    /// `before` is the stage that it follows, or null.
    Stage(std::shared_ptr<const Arena> sharedArena, const MatchRules& rules, const Stage* before);

    std::shared_ptr<const Arena> arena;
    Match match;
    Journal journal{match};
    std::vector<std::uint8_t> packedHeights;
    Setup setup;
};

}  // namespace seeker

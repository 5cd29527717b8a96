#pragma once

#include <array>
#include <optional>

#include "shared/sim/body.hpp"

namespace seeker {

enum class GameMode : std::uint8_t { FreeForAll, Teams };

/// How a match stands as a whole. The roster has each pilot's part.
struct Standing {
    GameMode mode = GameMode::FreeForAll;
    /// 0 for none.
    std::int32_t scoreLimit = 0;
    /// When the time limit ends the match.
    std::optional<Tick> endTick;
    /// Blue, then Orange.
    std::array<std::int32_t, 2> teamScores{};

    /// From then on ships still fly, but nothing fires, takes damage or scores.
    bool isOver = false;
    /// One of these is set when it is over, unless it is a draw.
    Slot winner = noSlot;
    Team winningTeam = Team::None;

    friend bool operator==(const Standing&, const Standing&) = default;
};

}  // namespace seeker

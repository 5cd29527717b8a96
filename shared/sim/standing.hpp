#pragma once

#include <array>
#include <optional>

#include "shared/sim/body.hpp"
#include "shared/sim/game_mode.hpp"

namespace seeker {

/// How a match stands as a whole. The roster has each pilot's part.
struct Standing {
    [[nodiscard]] Sides sides() const { return factsOf(mode).sides; }
    [[nodiscard]] std::int32_t& scoreOf(Team team) { return teamScores[team == Team::Blue ? 0 : 1]; }
    [[nodiscard]] std::int32_t scoreOf(Team team) const { return teamScores[team == Team::Blue ? 0 : 1]; }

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

    /// The ships fly about before a match of that mode, and nothing counts.
    bool isLobby = false;

    friend bool operator==(const Standing&, const Standing&) = default;
};

}  // namespace seeker

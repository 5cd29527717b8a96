#pragma once

#include "client/hud/hud_state.hpp"
#include "client/ui/layout.hpp"

namespace seeker {

/// The best first.
[[nodiscard]] std::vector<const PlayerRecord*> rankPlayers(std::span<const PlayerRecord> roster);

/// In the corner: the leaders, and the player whatever their place.
void drawLeaders(DrawList& list, const HudState& state, const Layout& layout);
/// The time left, the score to reach, and the teams' scores.
void drawClock(DrawList& list, const HudState& state, const Layout& layout);
/// Everyone, a page at a time, under the result once there is one. `page` wraps round.
/// `winnerName` is empty if the winner left before the player came.
void drawScoreboard(DrawList& list, const HudState& state, const Layout& layout, int page,
                    const std::string& winnerName);

}  // namespace seeker

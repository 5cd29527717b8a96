// Part of the HUD and not of the menu, so that the keys go on flying the ship.
#pragma once

#include "client/hud/hud_state.hpp"

namespace seeker {

enum class LobbyButton : std::uint8_t { Ready, ChangeTeam, Panel };

/// Who is there, on which team, and who is ready; and the evening's wins.
void drawLobby(DrawList& list, const HudState& state, const Layout& layout);

/// Whether or not the lobby has a use for that button.
[[nodiscard]] std::optional<LobbyButton> lobbyButtonAt(Point pointerPx, const Layout& layout);

}  // namespace seeker

#pragma once

#include "client/hud/hud_state.hpp"
#include "client/ui/layout.hpp"

namespace seeker {

/// Round the player's ship, a pointer toward each of the nearest missiles that chase it.
void drawThreatPointers(DrawList& list, const HudState& state, const Camera& camera);
/// Names the nearest of them, and its counter.
void drawThreatWarning(DrawList& list, const HudState& state, const Camera& camera, const Layout& layout);

}  // namespace seeker

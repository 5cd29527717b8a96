#pragma once

#include "client/hud/hud_state.hpp"
#include "client/ui/layout.hpp"

namespace seeker {

/// What lies over the small map of the ground: a frame, the camera's view, ships and turrets.
void drawMinimap(DrawList& list, const HudState& state, const Camera& camera);

}  // namespace seeker

#pragma once

#include "client/hud/hud_state.hpp"

namespace seeker {

/// Every body and projectile near the camera's subject, with ahead up: what the chase view has behind it.
void drawRadar(DrawList& list, const HudState& state, const Camera& camera);

}  // namespace seeker

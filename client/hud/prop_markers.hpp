#pragma once

#include "client/hud/hud_state.hpp"

namespace seeker {

/// A prop as the HUD shows it, in the world and on the minimap.
struct PropMark {
    Vec3 position;
    Sprite sprite = Sprite::Disc;
    Colour colour;
    std::string caption;
    /// Whether it has a ring on the ground to fly through.
    bool isTouchable = true;
    /// Whether an arrow leads to it while it is out of view.
    bool isGoal = false;
};

[[nodiscard]] std::vector<PropMark> propMarksOf(const HudState& state);

/// Those marks, and in a storm the links between ships that are repairing each other.
void drawProps(DrawList& list, const HudState& state, const Camera& camera);

}  // namespace seeker

#pragma once

#include <imgui.h>

#include "client/view/palette.hpp"

namespace seeker {

/// ImGui's colours are not multiplied by their alpha.
[[nodiscard]] inline ImColor toImGui(Colour colour) {
    const Colour plain = colour.alpha > 0 ? colour.lit(1 / colour.alpha) : colour;
    return {plain.red, plain.green, plain.blue, plain.alpha};
}

/// The HUD's colours and corners. `scale` is 1 at 1280×720.
[[nodiscard]] ImGuiStyle hudStyle(float scale);

}  // namespace seeker

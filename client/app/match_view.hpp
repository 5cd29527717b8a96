#pragma once

#include "client/hud/hud.hpp"
#include "client/view/top/world_view.hpp"

namespace seeker {

/// Turns the scenes of one map into all the draw lists of a frame. It needs no display.
class MatchView {
public:
    /// From the bottom up. They hold until the next build().
    struct Layers {
        const DrawList* world = nullptr;
        const DrawList* markers = nullptr;
        const DrawList* hud = nullptr;
        const DrawList* overHud = nullptr;
    };

    /// The arena must outlive the view.
    MatchView(const Arena& arena, Box window);

    /// What the next scene must hold.
    [[nodiscard]] SceneRequest request() const;
    /// `seconds` have passed since the frame before.
    [[nodiscard]] Layers build(const HudState& state, float seconds);

    [[nodiscard]] TopCamera& camera() { return camera_; }
    [[nodiscard]] Hud& hud() { return hud_; }

private:
    TopCamera camera_;
    WorldView world_;
    DrawList markers_;
    Hud hud_;
    DrawList overHud_;
};

}  // namespace seeker

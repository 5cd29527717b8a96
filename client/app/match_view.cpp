#include "client/app/match_view.hpp"

#include "client/hud/markers.hpp"
#include "client/hud/prop_markers.hpp"
#include "client/hud/threats.hpp"

namespace seeker {

MatchView::MatchView(const Arena& arena, Box window) : camera_({window.width, window.height}), world_(arena) {
    camera_.jumpTo({arena.terrain.widthM() / 2, arena.terrain.depthM() / 2, 0});
}

SceneRequest MatchView::request() const {
    // It covers what is drawn beyond the window, and how far the camera may move in a frame.
    constexpr float marginM = 100;
    return camera_.area(marginM);
}

MatchView::Layers MatchView::build(const HudState& state, float seconds) {
    if (state.scene.ownShip) {
        camera_.follow(*state.scene.ownShip, seconds);
        camera_.shake(hud_.hurt());
    }
    markers_.clear();
    drawProps(markers_, state, camera_);
    drawMarkers(markers_, state, camera_);
    drawThreatPointers(markers_, state, camera_);
    overHud_.clear();
    drawHiddenLock(overHud_, state, camera_);
    return {&world_.build(state.scene, camera_, seconds), &markers_, &hud_.build(state, camera_, seconds),
            &overHud_};
}

}  // namespace seeker

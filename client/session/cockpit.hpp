#pragma once

#include "client/replica/scene_builder.hpp"
#include "client/replica/scene_pilot.hpp"

namespace seeker {

/// Where each tick's input comes from: the player's controls, or a pilot.
class Cockpit {
public:
    void setControls(const Input& controls);
    /// For a new match. In a swarm there is nothing to evade, and looking would cost more than the tick.
    void setPilot(std::unique_ptr<Pilot> pilot, bool watchesProjectiles);

    /// While the server would refuse every shot, none is asked for, or it would be drawn first.
    void holdFire(bool isHeld) { isFireHeld_ = isHeld; }

    [[nodiscard]] Input nextInput(Replica& replica, const Props& props, Time now);
    /// What nextInput() would give now. Empty with a pilot, who has yet to decide.
    [[nodiscard]] std::optional<Input> pendingInput() const;

private:
    Input held_;
    bool isFireHeld_ = false;
    /// Presses since the last input, which may have been released already.
    bool wasFirePressed_ = false;
    bool wasFlarePressed_ = false;
    std::optional<ScenePilot> pilot_;
    /// The pilot has a screen of its own, so that it flies alike with and without a window.
    SceneBuilder pilotsScenes_;
    SceneRequest pilotsRequest_;
};

}  // namespace seeker

#pragma once

#include "client/replica/replica.hpp"
#include "shared/pilot/pilot.hpp"

namespace seeker {

/// Where each tick's input comes from: the player's controls, or a pilot.
class Cockpit {
public:
    void setControls(const Input& controls);
    /// Null hands the ship back to the controls.
    void setPilot(std::unique_ptr<Pilot> pilot) { pilot_ = std::move(pilot); }

    /// While the server would refuse every shot, none is asked for, or it would be drawn first.
    void holdFire(bool isHeld) { isFireHeld_ = isHeld; }

    [[nodiscard]] Input nextInput(const Replica& replica);
    /// What nextInput() would give now. Empty with a pilot, who has yet to decide.
    [[nodiscard]] std::optional<Input> pendingInput() const;

private:
    void findThreats(const Replica& replica, const Body& ship);

    Input held_;
    bool isFireHeld_ = false;
    /// Presses since the last input, which may have been released already.
    bool wasFirePressed_ = false;
    bool wasFlarePressed_ = false;
    std::unique_ptr<Pilot> pilot_;
    std::vector<Threat> threats_;
};

}  // namespace seeker

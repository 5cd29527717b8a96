#include "client/session/cockpit.hpp"

namespace seeker {

void Cockpit::setControls(const Input& controls) {
    held_ = controls;
    wasFirePressed_ = wasFirePressed_ || controls.fire;
    wasFlarePressed_ = wasFlarePressed_ || controls.flare;
}

void Cockpit::setPilot(std::unique_ptr<Pilot> pilot, bool watchesProjectiles) {
    pilot_.emplace(std::move(pilot));
    pilotsScenes_ = {};
    // With no area, the projectiles are just those that chase it.
    pilotsRequest_ = {
        .halfWidthM = 0, .halfDepthM = 0, .wantsProjectiles = watchesProjectiles, .takesEffects = false};
}

Input Cockpit::nextInput(Replica& replica, const Props& props, Time now) {
    if (pilot_ && replica.isLive()) {
        const Scene& scene = pilotsScenes_.build(replica, now, pilotsRequest_, std::nullopt);
        Input input = pilot_->fly(replica.arena(), scene, props).value_or(Input{});
        input.fire = input.fire && !isFireHeld_;
        return input;
    }
    const Input input = pendingInput().value_or(held_);
    wasFirePressed_ = wasFlarePressed_ = false;
    return input;
}

std::optional<Input> Cockpit::pendingInput() const {
    if (pilot_) return std::nullopt;
    Input input = held_;
    input.fire = (input.fire || wasFirePressed_) && !isFireHeld_;
    input.flare = input.flare || wasFlarePressed_;
    return input;
}

}  // namespace seeker

#pragma once

#include "client/view/camera.hpp"

namespace seeker {

/// Steers a spectator's camera after one ship, or after that ship's missiles.
class Follower {
public:
    /// On through the living ships, or back if negative, at the next update.
    void step(int ships) { steps_ += ships; }
    void toggleMissiles() { ridesMissiles_ = !ridesMissiles_; }
    void update(const Scene& scene, Camera& camera, float seconds);

    /// noSlot until there has been a ship.
    [[nodiscard]] Slot ship() const { return ship_; }
    [[nodiscard]] bool ridesMissiles() const { return ridesMissiles_; }
    [[nodiscard]] const std::optional<SceneProjectile>& missile() const { return missile_; }

private:
    void chooseShip(const Scene& scene, float seconds);
    void chooseMissile(const Scene& scene, const SceneBody* ship);

    int steps_ = 0;
    bool ridesMissiles_ = false;
    Slot ship_ = noSlot;
    std::optional<SceneProjectile> missile_;
    float shipMissingS_ = 0;
    /// The camera stays a moment where a missile ended.
    float lingerS_ = 0;
    /// What the camera followed last, so that it glides to anything else.
    std::optional<std::uint64_t> subject_;
};

}  // namespace seeker

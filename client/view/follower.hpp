#pragma once

#include "client/view/camera.hpp"
#include "shared/sim/terrain.hpp"

namespace seeker {

/// Steers a spectator's camera after one ship, or after that ship's missiles, or by hand.
class Follower {
public:
    /// Each from −1 to 1.
    struct Steering {
        float right = 0;
        float ahead = 0;
        float up = 0;
    };

    /// On through the living ships, or back if negative, at the next update.
    void step(int ships) { steps_ += ships; }
    void toggleMissiles();
    void choose(Slot ship);
    /// The ship or missile that is drawn nearest to the point, if any is near. Returns whether one is.
    bool pick(const Scene& scene, const Camera& camera, Point point);
    /// For when the next scene does not follow from the last.
    void cut() { lingerS_ = shipMissingS_ = 0; }
    /// Any steering sets the camera free, until something is chosen again. Call it before update().
    void steer(Steering steering, const Terrain& terrain, const Camera& camera, float seconds);
    void update(const Scene& scene, Camera& camera, float seconds);

    /// noSlot until there has been a ship.
    [[nodiscard]] Slot ship() const { return ship_; }
    [[nodiscard]] bool isFree() const { return free_.has_value(); }
    [[nodiscard]] bool ridesMissiles() const { return ridesMissiles_; }
    [[nodiscard]] const std::optional<SceneProjectile>& missile() const { return missile_; }

private:
    void chooseShip(const Scene& scene, float seconds);
    void chooseMissile(const Scene& scene, const SceneBody* ship);

    int steps_ = 0;
    bool ridesMissiles_ = false;
    Slot ship_ = noSlot;
    std::optional<SceneProjectile> missile_;
    /// What the camera follows while it is free.
    std::optional<SceneBody> free_;
    float shipMissingS_ = 0;
    /// The camera stays a moment where a missile ended.
    float lingerS_ = 0;
    /// What the camera followed last, so that it glides to anything else.
    std::optional<std::uint64_t> subject_;
};

}  // namespace seeker

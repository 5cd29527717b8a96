#pragma once

#include <deque>

#include "client/view/camera.hpp"
#include "shared/sim/events.hpp"

namespace seeker {

/// Keeps the last seconds of what the player saw, and after a death shows them again from behind the missile
/// that did it. It only ever borrows the screen: the ship's return ends it.
class KillCam {
public:
    /// The wreck is shown this long first, by which time the news of what hit it has come.
    static constexpr float wreckS = 0.5F;

    explicit KillCam(int tickMs) : tickMs_(tickMs) {}

    /// Call it with every frame's scene. `seconds` have passed since the one before.
    void watch(const Scene& live, float seconds);
    /// Of the player's own ship. Without this nothing is shown.
    void noteDeath(const Kill& kill) { death_ = {kill, clockS_}; }
    void skip() { replay_.reset(); }

    [[nodiscard]] bool isShowing() const { return replay_.has_value(); }
    /// While it is showing, these two take the place of the live scene and of following the ship.
    [[nodiscard]] const Scene& scene() const { return scene_; }
    void aim(Camera& camera, float seconds) const;

private:
    struct Still {
        double atS = 0;
        std::vector<SceneBody> bodies;
        /// In the order of their keys.
        std::vector<SceneProjectile> projectiles;
        /// Since the still before.
        std::vector<SceneEffect> effects;
    };
    struct Death {
        Kill kill;
        double toldAtS = 0;
    };
    struct Replay {
        std::uint64_t missile = 0;
        double atS = 0;
        double endS = 0;
        double speed = 1;
    };

    void keep(const Scene& live);
    [[nodiscard]] std::optional<std::uint64_t> findMissile(const Kill& kill) const;
    void begin(const Kill& kill, double secondsLeft);
    void compose(const Scene& live, double fromS, double toS);

    int tickMs_;
    double clockS_ = 0;
    std::deque<Still> stills_;
    std::vector<SceneEffect> unkeptEffects_;
    Vec3 lastPlace_;
    double lastAliveS_ = 0;
    std::optional<Death> death_;
    std::optional<Replay> replay_;
    Scene scene_;
};

}  // namespace seeker

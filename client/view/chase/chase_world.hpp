#pragma once

#include "client/view/chase/attitudes.hpp"
#include "client/view/chase/chase_camera.hpp"
#include "client/view/chase/ground.hpp"
#include "client/view/chase/picture.hpp"
#include "shared/sim/props.hpp"

namespace seeker {

/// Turns a spectacle into the picture that one camera sees of it.
class ChaseWorld {
public:
    /// All that a frame shows. It is used only during build().
    struct Sources {
        const Scene& scene;
        const Props& props;
        const Spectacle& spectacle;
        const Attitudes& attitudes;
    };

    /// The terrain and the camera must outlive it.
    ChaseWorld(const Terrain& terrain, const ChaseCamera& camera, const ChunkPlan& plan)
        : terrain_(terrain), camera_(camera), ground_(terrain, plan) {}

    /// `seconds` have passed since the frame before.
    const Picture& build(const Sources& sources, float seconds);
    /// After build(): where the server has them at this moment.
    void addGhosts(std::span<const Body> ships, std::span<const Vec3> projectiles);

private:
    /// The size in the world at which something of that size from above is drawn.
    [[nodiscard]] float drawnM(float fromAboveM, Vec3 position) const {
        return fromAboveM * camera_.symbolPixelsPerMetreAt(position) /
               camera_.lens().pixelsPerMetreAt(position);
    }
    void addShadows(const Sources& sources);
    void addShadow(Sprite shape, Vec3 position, float headingDeg, float radiusM);
    void addBody(const SceneBody& body, const Sources& sources);
    void addMissile(const SceneProjectile& missile, const Sources& sources);
    void addCrowd(const Cast& cast);
    void addWreckage(Vec3 at, const Particles::Speck& speck);
    void addEffects(const Spectacle& spectacle);

    const Terrain& terrain_;
    const ChaseCamera& camera_;
    Ground ground_;
    Picture picture_;
    Random flicker_{1};
    float spinDeg_ = 0;
};

}  // namespace seeker

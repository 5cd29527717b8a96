#pragma once

#include "client/view/draw_list.hpp"
#include "client/view/spectacle.hpp"
#include "client/view/top/top_camera.hpp"

namespace seeker {

/// Turns a spectacle into the triangles of everything above the ground, as seen from above.
class WorldView {
public:
    /// Wide enough for a shadow or an explosion to reach into view.
    static constexpr float marginM = 60;

    /// All three must outlive the view.
    WorldView(const Terrain& terrain, const Spectacle& spectacle, const TopCamera& camera)
        : terrain_(terrain), spectacle_(spectacle), camera_(camera) {}

    /// The scene is the spectacle's latest.
    [[nodiscard]] const DrawList& build(const Scene& scene);
    /// After build(): outlines where the server has them at this moment.
    void addGhosts(std::span<const Body> ships, std::span<const Vec3> projectiles);

private:
    void drawShadows(const Scene& scene);
    void drawTrails();
    void drawParticles();
    void markChasers();
    void drawBody(const SceneBody& body, const Scene& scene);
    void drawProjectile(const SceneProjectile& projectile, bool isDetailed);

    const Terrain& terrain_;
    const Spectacle& spectacle_;
    const Cast& cast_ = spectacle_.cast();
    const TopCamera& camera_;
    Random flicker_{1};
    DrawList list_;
};

}  // namespace seeker

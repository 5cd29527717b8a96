#pragma once

#include "client/view/top/particles.hpp"
#include "client/view/top/trails.hpp"
#include "shared/sim/arena.hpp"

namespace seeker {

/// Turns scenes into the triangles of everything above the ground.
class WorldView {
public:
    /// Beyond this many in view, a projectile is a bare shape, unless it is the player's or chases them.
    static constexpr std::size_t maxDetailedProjectiles = 400;

    /// Of a mode's own, which come in thousands. Beyond it they also shrink, so that the ships stay in sight.
    static constexpr std::size_t maxDetailedOfMode = 48;
    /// Only the nearest of those that chase the player are marked.
    static constexpr std::size_t maxMarkedChasers = 8;

    /// The arena must outlive the view.
    explicit WorldView(const Arena& arena) : arena_(arena) {}

    /// `seconds` have passed since the scene before.
    [[nodiscard]] const DrawList& build(const Scene& scene, const TopCamera& camera, float seconds);

private:
    [[nodiscard]] const Weapon& weaponOf(WeaponId id) const;
    void cull(const Scene& scene, const TopCamera& camera);
    [[nodiscard]] bool isModes(WeaponId weapon) const { return weapon >= arena_.shipWeaponCount; }
    void markChasers(const SceneBody& ship, const TopCamera& camera);
    void extendTrails(const Scene& scene);
    void drawShadows(const TopCamera& camera);
    void drawBody(const SceneBody& body, bool isOwn, const TopCamera& camera);
    void drawProjectile(const SceneProjectile& projectile, bool isDetailed, const TopCamera& camera);

    const Arena& arena_;
    Trails trails_;
    Particles particles_;
    Random flicker_{1};
    DrawList list_;
    Slot ownSlot_ = noSlot;
    /// How many of the mode's projectiles are in view, and the share of their size that they are drawn at.
    std::size_t modesCount_ = 0;
    float modesScale_ = 1;
    /// What is in view; they point into the scene, and mean nothing after build().
    std::vector<const SceneBody*> bodies_;
    std::vector<const SceneProjectile*> detailed_;
    std::vector<const SceneProjectile*> bare_;
    std::vector<const SceneProjectile*> chasers_;
};

}  // namespace seeker

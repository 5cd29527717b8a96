#pragma once

#include "client/replica/scene.hpp"
#include "shared/sim/arena.hpp"

namespace seeker {

/// What of a scene is near enough to be drawn, and in how much detail. It points into the scene.
class Cast {
public:
    /// Beyond the nearest so many, a projectile is a bare shape. The player's, and those that chase them,
    /// come first.
    static constexpr std::size_t maxDetailedProjectiles = 400;
    /// Of a mode's own, which come in thousands. Beyond it they also shrink, so that the ships stay in sight.
    static constexpr std::size_t maxDetailedOfMode = 48;
    /// Only the nearest of those that chase the player are marked.
    static constexpr std::size_t maxMarkedChasers = 8;

    /// The arena must outlive it.
    explicit Cast(const Arena& arena) : arena_(arena) {}

    /// `aside` is what a second picture shows, round the player's latest shot.
    void gather(const Scene& scene, const SceneRequest& area, const std::optional<SceneRequest>& aside);
    [[nodiscard]] bool covers(Vec3 position) const {
        return area_.contains(position) || (aside_ && aside_->contains(position));
    }

    [[nodiscard]] const Weapon& weaponOf(WeaponId id) const {
        return arena_.rules[id < arena_.rules.size() ? id : 0].weapon;
    }
    [[nodiscard]] bool isModes(WeaponId weapon) const { return weapon >= arena_.shipWeaponCount; }
    /// The share of its usual size that a projectile is drawn at.
    [[nodiscard]] float scaleOf(WeaponId weapon) const { return isModes(weapon) ? modesScale_ : 1; }
    [[nodiscard]] std::size_t modesCount() const { return ranks_[1].size(); }

    [[nodiscard]] const std::vector<const SceneBody*>& bodies() const { return bodies_; }
    [[nodiscard]] const std::vector<const SceneProjectile*>& detailed() const { return detailed_; }
    [[nodiscard]] const std::vector<const SceneProjectile*>& bare() const { return bare_; }
    [[nodiscard]] const std::vector<const SceneProjectile*>& markedChasers() const { return chasers_; }

private:
    void chooseDetailed(const Scene& scene, Vec3 centre);
    void chooseChasers(const Scene& scene);

    const Arena& arena_;
    SceneRequest area_;
    std::optional<SceneRequest> aside_;
    float modesScale_ = 1;
    std::vector<const SceneBody*> bodies_;
    std::vector<const SceneProjectile*> detailed_;
    std::vector<const SceneProjectile*> bare_;
    std::vector<const SceneProjectile*> chasers_;
    /// Of the ships' projectiles, and of the mode's.
    std::array<std::vector<float>, 2> ranks_;
};

[[nodiscard]] inline bool concernsPlayer(const SceneProjectile& projectile, const Scene& scene) {
    return projectile.chasesOwnShip || (projectile.shooter == scene.ownSlot && scene.ownSlot != noSlot);
}

}  // namespace seeker

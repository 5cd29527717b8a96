#include "client/view/cast.hpp"

#include <algorithm>
#include <limits>

namespace seeker {
namespace {

constexpr float leastModesScale = 0.5F;

/// Lower deserves more detail.
float rankOf(const SceneProjectile& projectile, const Scene& scene, Vec3 centre) {
    const Vec3 offset = projectile.position - centre;
    const float rank = 1 + offset.x * offset.x + offset.y * offset.y;
    return concernsPlayer(projectile, scene) ? -1 / rank : rank;
}

/// The worst rank among the best so many. It reorders them.
float cutOffOf(std::vector<float>& ranks, std::size_t count) {
    if (ranks.size() <= count) return std::numeric_limits<float>::max();
    const auto last = ranks.begin() + static_cast<std::ptrdiff_t>(count - 1);
    std::nth_element(ranks.begin(), last, ranks.end());
    return *last;
}

}  // namespace

void Cast::gather(const Scene& scene, const SceneRequest& area, const std::optional<SceneRequest>& aside) {
    area_ = area;
    aside_ = aside;
    bodies_.clear();
    bare_.clear();
    chasers_.clear();
    for (std::vector<float>& ranks : ranks_) ranks.clear();
    for (const SceneBody& body : scene.bodies) {
        if (covers(body.position)) bodies_.push_back(&body);
    }
    const auto add = [&](const SceneProjectile& projectile) {
        if (!covers(projectile.position)) return;
        bare_.push_back(&projectile);
        ranks_[isModes(projectile.weapon) ? 1 : 0].push_back(rankOf(projectile, scene, area.centre));
        if (projectile.chasesOwnShip) chasers_.push_back(&projectile);
    };
    std::ranges::for_each(scene.projectiles, add);
    // It may have flown out of what the scene was asked for.
    if (const std::optional<SceneProjectile>& shot = scene.latestShot;
        shot && std::ranges::count(scene.projectiles, shot->key, &SceneProjectile::key) == 0)
        add(*shot);
    chooseDetailed(scene, area.centre);
    chooseChasers(scene);
    const float roominess = maxDetailedOfMode / std::max(static_cast<float>(modesCount()), 1.F);
    modesScale_ = std::clamp(std::sqrt(std::sqrt(roominess)), leastModesScale, 1.F);
}

/// The scene's order is kept, or projectiles that overlap would flicker.
void Cast::chooseDetailed(const Scene& scene, Vec3 centre) {
    std::array room{maxDetailedProjectiles, maxDetailedOfMode};
    const std::array cutOffs{cutOffOf(ranks_[0], room[0]), cutOffOf(ranks_[1], room[1])};
    detailed_.clear();
    std::size_t bareCount = 0;
    for (const SceneProjectile* projectile : bare_) {
        const std::size_t kind = isModes(projectile->weapon) ? 1 : 0;
        if (room.at(kind) > 0 && rankOf(*projectile, scene, centre) <= cutOffs.at(kind)) {
            --room.at(kind);
            detailed_.push_back(projectile);
        } else {
            bare_[bareCount++] = projectile;
        }
    }
    bare_.resize(bareCount);
}

void Cast::chooseChasers(const Scene& scene) {
    const std::size_t marked = scene.ownShip ? std::min(chasers_.size(), maxMarkedChasers) : 0;
    const Vec3 ship = scene.ownShip.value_or(SceneBody{}).position;
    std::ranges::partial_sort(chasers_, chasers_.begin() + static_cast<std::ptrdiff_t>(marked), {},
                              [ship](const SceneProjectile* each) { return distance(each->position, ship); });
    chasers_.resize(marked);
}

}  // namespace seeker

#include "client/view/follower.hpp"

#include <algorithm>

namespace seeker {
namespace {

/// Longer than a respawn, so only a pilot who has left is given up.
constexpr float patienceS = 5;
constexpr float lingerAtImpactS = 0.8F;

}  // namespace

void Follower::update(const Scene& scene, Camera& camera, float seconds) {
    chooseShip(scene, seconds);
    const auto found = std::ranges::find(scene.bodies, ship_, &SceneBody::slot);
    const SceneBody* ship = found != scene.bodies.end() && found->kind == BodyKind::Ship ? &*found : nullptr;
    lingerS_ -= seconds;
    chooseMissile(scene, ship);
    if (!missile_ && (ship == nullptr || lingerS_ > 0)) return;

    const SceneBody target =
        missile_ ? SceneBody{.position = missile_->position, .velocity = missile_->velocity * 0.5F} : *ship;
    const std::uint64_t subject = missile_ ? missile_->key : ~(std::uint64_t{ship_} << 16 | target.life);
    if (subject_ != subject && camera.sees(target.position, 200)) camera.glideTo(target.position);
    subject_ = subject;
    camera.follow(target, seconds);
}

void Follower::chooseShip(const Scene& scene, float seconds) {
    std::vector<Slot> ships;
    for (const SceneBody& body : scene.bodies) {
        if (body.kind == BodyKind::Ship) ships.push_back(body.slot);
    }
    if (ships.empty()) return;
    std::ranges::sort(ships);
    const bool isThere = std::ranges::binary_search(ships, ship_);
    shipMissingS_ = isThere ? 0 : shipMissingS_ + seconds;
    if (steps_ == 0 && ship_ != noSlot && shipMissingS_ < patienceS) return;

    const auto count = std::ssize(ships);
    // In place of a missing ship, the search finds the next one already.
    const auto place =
        std::ranges::lower_bound(ships, ship_) - ships.begin() + steps_ - (!isThere && steps_ > 0 ? 1 : 0);
    ship_ = ships[(place % count + count) % count];
    steps_ = 0;
    shipMissingS_ = 0;
    lingerS_ = 0;
    missile_.reset();
}

void Follower::chooseMissile(const Scene& scene, const SceneBody* ship) {
    if (!ridesMissiles_) {
        missile_.reset();
    } else if (missile_) {
        const auto same = std::ranges::find(scene.projectiles, missile_->key, &SceneProjectile::key);
        missile_ = same == scene.projectiles.end() ? std::nullopt : std::optional{*same};
        if (!missile_) lingerS_ = lingerAtImpactS;
    } else if (ship != nullptr && lingerS_ <= 0) {
        const auto rangeOf = [ship](const SceneProjectile& shot) {
            return distance(shot.position, ship->position);
        };
        for (const SceneProjectile& shot : scene.projectiles) {
            if (shot.shooter == ship_ && (!missile_ || rangeOf(shot) < rangeOf(*missile_))) missile_ = shot;
        }
    }
}

}  // namespace seeker

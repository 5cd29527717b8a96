#include "client/view/follower.hpp"

#include <algorithm>

#include "client/view/spectacle.hpp"

namespace seeker {
namespace {

/// Longer than a respawn, so only a pilot who has left is given up.
constexpr float patienceS = 5;
constexpr float lingerAtImpactS = 0.8F;
constexpr float pickShareOfHeight = 0.06F;

constexpr float freeSpeedMps = 170;
constexpr float freeClimbMps = 70;
constexpr float freeTurnDegPerS = 80;
constexpr float freeCeilingM = 400;
constexpr float freeSettleS = 0.2F;

}  // namespace

void Follower::toggleMissiles() {
    ridesMissiles_ = !ridesMissiles_;
    free_.reset();
}

void Follower::choose(Slot ship) {
    ship_ = ship;
    ridesMissiles_ = false;
    missile_.reset();
    free_.reset();
    cut();
}

bool Follower::pick(const Scene& scene, const Camera& camera, Point point) {
    const float reachPx = camera.window().height * pickShareOfHeight;
    float nearestPx = reachPx;
    const auto isNearest = [&](Vec3 position) {
        const float offPx = length(camera.toScreen(position) - point);
        if (!camera.sees(position, 0) || offPx >= nearestPx) return false;
        nearestPx = offPx;
        return true;
    };
    for (const SceneBody& body : scene.bodies) {
        if (body.kind == BodyKind::Ship && isNearest(body.position)) choose(body.slot);
    }
    for (const SceneProjectile& shot : scene.projectiles) {
        if (!isNearest(shot.position)) continue;
        choose(ship_);
        ridesMissiles_ = true;
        missile_ = shot;
    }
    return nearestPx < reachPx;
}

void Follower::steer(Steering steering, const Terrain& terrain, const Camera& camera, float seconds) {
    if (!free_ && steering.right == 0 && steering.ahead == 0 && steering.up == 0) return;
    if (!free_) free_ = SceneBody{.position = camera.centre(), .headingDeg = camera.headingDeg()};
    SceneBody& body = *free_;
    // From above, north stays up, so the camera slides instead of turning.
    const bool slides = camera.isFromAbove();
    body.headingDeg = slides ? 0 : wrapDeg(body.headingDeg + steering.right * freeTurnDegPerS * seconds);
    const Vec3 wanted = directionOf(angleFromDeg(body.headingDeg)) * (steering.ahead * freeSpeedMps) +
                        Vec3{slides ? steering.right * freeSpeedMps : 0, 0, steering.up * freeClimbMps};
    body.velocity = lerp(wanted, body.velocity, std::exp(-seconds / freeSettleS));
    Vec3& at = body.position;
    at = at + body.velocity * seconds;
    at.x = std::clamp(at.x, 0.F, terrain.widthM());
    at.y = std::clamp(at.y, 0.F, terrain.depthM());
    at.z =
        std::clamp(at.z, terrain.heightAt(at.x, at.y) + minShipHeightM, terrain.maxHeightM() + freeCeilingM);
}

void Follower::update(const Scene& scene, Camera& camera, float seconds) {
    const auto turnTo = [&](std::uint64_t subject, Vec3 position) {
        if (std::exchange(subject_, subject) != subject && camera.sees(position, 200))
            camera.glideTo(position);
    };
    if (steps_ != 0) free_.reset();
    if (free_) {
        missile_.reset();
        turnTo(keyOf(*free_), free_->position);
        return camera.follow(*free_, seconds);
    }
    chooseShip(scene, seconds);
    const auto found = std::ranges::find(scene.bodies, ship_, &SceneBody::slot);
    const SceneBody* ship = found != scene.bodies.end() && found->kind == BodyKind::Ship ? &*found : nullptr;
    lingerS_ -= seconds;
    chooseMissile(scene, ship);
    if (missile_) {
        turnTo(missile_->key, missile_->position);
        camera.ride(*missile_, seconds);
    } else if (ship != nullptr && lingerS_ <= 0) {
        turnTo(keyOf(*ship), ship->position);
        camera.follow(*ship, seconds);
    }
}

void Follower::chooseShip(const Scene& scene, float seconds) {
    std::vector<Slot> ships;
    for (const SceneBody& body : scene.bodies) {
        if (body.kind == BodyKind::Ship) ships.push_back(body.slot);
    }
    if (ships.empty()) {
        steps_ = 0;
        return;
    }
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

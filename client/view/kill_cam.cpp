#include "client/view/kill_cam.hpp"

#include <algorithm>
#include <utility>

namespace seeker {
namespace {

constexpr double keptS = 4;
constexpr double stillIntervalS = 0.025;
/// A storm has thousands of missiles, and only the near ones are worth the copy.
constexpr float keptRadiusM = 450;
/// The news of a kill and the end of the ship come by different ways, and no further apart than this.
constexpr double newsSlackS = 1.5;
/// For the player to find the ship again.
constexpr double leftBeforeReturnS = 0.2;
constexpr double shortestFlightS = 0.1;
constexpr double slowestSpeed = 0.5;

const SceneProjectile* findKeyed(const std::vector<SceneProjectile>& sorted, std::uint64_t key) {
    const auto found = std::ranges::lower_bound(sorted, key, {}, &SceneProjectile::key);
    return found != sorted.end() && found->key == key ? &*found : nullptr;
}

template <class Thing>
void moveToward(Thing& thing, const Thing& later, float share) {
    thing.position = lerp(thing.position, later.position, share);
    thing.headingDeg = lerpHeadingDeg(thing.headingDeg, later.headingDeg, share);
}

}  // namespace

void KillCam::watch(const Scene& live, float seconds) {
    clockS_ += seconds;
    if (live.ownShip) {
        lastPlace_ = live.ownShip->position;
        lastAliveS_ = clockS_;
        replay_.reset();
    }
    if (replay_) {
        const double fromS = std::exchange(replay_->atS, replay_->atS + seconds * replay_->speed);
        if (fromS >= replay_->endS) return replay_.reset();
        return compose(live, fromS, std::min(replay_->atS, replay_->endS));
    }
    if (clockS_ - lastAliveS_ < newsSlackS) keep(live);
    if (!death_ || clockS_ - lastAliveS_ < wreckS) return;
    const Death death = *std::exchange(death_, std::nullopt);
    if (std::abs(death.toldAtS - lastAliveS_) > newsSlackS) return;
    begin(death.kill, live.status.respawnTicks * tickMs_ / 1000.0 - leftBeforeReturnS);
    if (replay_) compose(live, replay_->atS, replay_->atS);
}

void KillCam::keep(const Scene& live) {
    const auto isNear = [this](const auto& thing) {
        return distance(thing.position, lastPlace_) < keptRadiusM;
    };
    std::ranges::copy_if(live.effects, std::back_inserter(unkeptEffects_), isNear);
    if (!stills_.empty() && clockS_ - stills_.back().atS < stillIntervalS) return;

    Still& still = stills_.emplace_back(Still{clockS_, live.bodies, {}, std::exchange(unkeptEffects_, {})});
    std::ranges::copy_if(
        live.projectiles, std::back_inserter(still.projectiles),
        [&isNear](const SceneProjectile& shot) { return shot.chasesOwnShip || isNear(shot); });
    std::ranges::sort(still.projectiles, {}, &SceneProjectile::key);
    while (clockS_ - stills_.front().atS > keptS) stills_.pop_front();
}

/// A kill names no projectile, so this takes the blast of its weapon that was nearest in place and time.
std::optional<std::uint64_t> KillCam::findMissile(const Kill& kill) const {
    std::optional<std::uint64_t> missile;
    double nearestM = keptRadiusM;
    for (const Still& still : stills_) {
        for (const SceneEffect& effect : still.effects) {
            if (effect.kind != SceneEffect::Kind::Explosion || effect.weapon != kill.weapon ||
                (kill.killer != noSlot && effect.shooter != kill.killer))
                continue;
            const double offM =
                distance(effect.position, lastPlace_) + std::abs(still.atS - lastAliveS_) * shipBoostMps;
            if (offM >= nearestM) continue;
            nearestM = offM;
            missile = effect.projectile;
        }
    }
    return missile;
}

void KillCam::begin(const Kill& kill, double secondsLeft) {
    const std::optional<std::uint64_t> missile = findMissile(kill);
    if (!missile) return;
    const auto showsIt = [&missile](const Still& still) {
        return findKeyed(still.projectiles, *missile) != nullptr;
    };
    const auto first = std::ranges::find_if(stills_, showsIt);
    if (first == stills_.end()) return;
    const double impactS = std::ranges::find_if(stills_.rbegin(), stills_.rend(), showsIt)->atS;
    const double endS = std::min(stills_.back().atS, lastAliveS_ + wreckS);
    const double startS = std::max(first->atS, endS - secondsLeft);
    if (impactS - startS < shortestFlightS) return;
    replay_ = {*missile, startS, endS, std::max((endS - startS) / secondsLeft, slowestSpeed)};
}

void KillCam::compose(const Scene& live, double fromS, double toS) {
    const auto next = std::ranges::upper_bound(stills_, toS, {}, &Still::atS);
    const Still& before = *std::prev(next);
    const Still& after = next != stills_.end() ? *next : before;
    const auto share =
        static_cast<float>((toS - before.atS) / std::max(after.atS - before.atS, stillIntervalS));

    scene_.ownSlot = live.ownSlot;
    scene_.status = live.status;
    scene_.ownTime = scene_.displayTime = live.displayTime;
    scene_.bodies = before.bodies;
    for (SceneBody& body : scene_.bodies) {
        const auto later = std::ranges::find(after.bodies, body.slot, &SceneBody::slot);
        if (later != after.bodies.end() && later->life == body.life) moveToward(body, *later, share);
    }
    scene_.projectiles = before.projectiles;
    for (SceneProjectile& shot : scene_.projectiles) {
        if (const SceneProjectile* later = findKeyed(after.projectiles, shot.key))
            moveToward(shot, *later, share);
    }
    scene_.effects.clear();
    for (auto still = std::ranges::upper_bound(stills_, fromS, {}, &Still::atS); still < next; ++still)
        scene_.effects.insert(scene_.effects.end(), still->effects.begin(), still->effects.end());
}

void KillCam::aim(Camera& camera, float seconds) const {
    const SceneProjectile* missile = replay_ ? findKeyed(scene_.projectiles, replay_->missile) : nullptr;
    if (missile != nullptr) camera.ride(*missile, seconds);
}

}  // namespace seeker

#include "client/replica/scene_builder.hpp"

namespace seeker {
namespace {

constexpr TurnRule bodyTurn{.rateDegPerS = 360};
constexpr TurnRule projectileTurn{.rateDegPerS = 720};

std::uint64_t keyOf(Slot slot, const Body& body) {
    return std::uint64_t{1} << 40 | std::uint64_t{slot} << 16 | body.life;
}

/// headingDegOf() to a tenth of a degree, which is enough to draw, at a fraction of the cost.
float roughHeadingDeg(Vec3 direction) {
    const float east = std::abs(direction.x);
    const float north = std::abs(direction.y);
    const float ratio = std::min(east, north) / std::max({east, north, shortestVector});
    const float octantDeg = ratio * (45 + (1 - ratio) * (14.02F + 3.8F * ratio));
    // From due east or west toward north is positive.
    const float fromAxisDeg = std::copysign(45 + std::copysign(45 - octantDeg, north - east), direction.y);
    return 180 - std::copysign(90 + fromAxisDeg, direction.x);
}

bool isSameLife(const Body& a, const Body& b) {
    return a.isAlive() && b.isAlive() && a.life == b.life;
}

}  // namespace

const Scene& SceneBuilder::build(Replica& replica, Time now, const SceneRequest& request,
                                 const std::optional<Input>& pending) {
    scene_.effects.clear();
    if (!replica.isLive()) {
        forecast_.clear();
        return scene_;
    }
    if (request.takesEffects) std::swap(scene_.effects, replica.replay().effects());
    smoother_.beginFrame(static_cast<float>(toMs(now - builtAt_.value_or(now)) / 1000));
    builtAt_ = now;
    isRevised_ = std::exchange(seenRevisions_, replica.revisionCount()) != replica.revisionCount();

    const std::uint64_t shipRevisions = replica.predictor().revisionCount();
    isShipRevised_ = std::exchange(seenShipRevisions_, shipRevisions) != shipRevisions;
    ticksPerS_ = 1000 / static_cast<float>(replica.arena().tickMs);

    scene_.displayTime = replica.displayTime();
    const bool isPredicted = replica.techniques().hasPrediction;
    scene_.ownTime = isPredicted ? replica.predictedTime() : scene_.displayTime;
    std::swap(bodiesBefore_, scene_.bodies);
    scene_.bodies.clear();
    scene_.ownSlot = replica.ownSlot();
    scene_.status = replica.predictor().status();
    request_ = request;
    scene_.isTurnSmoothed = request.isTurnSmoothed;
    scene_.ownShip.reset();
    addBodies(replica);
    if (isPredicted) addOwnShip(replica);
    noticeDeaths(replica);
    scene_.projectiles.clear();
    scene_.latestShot.reset();
    if (!request.wantsProjectiles) return scene_;
    addForecast(replica, pending);
    addProjectiles(replica);
    return scene_;
}

float SceneBuilder::shareOfStep(const Replica& replica) const {
    const double share = replica.displayTime() - static_cast<double>(replica.replay().tick().value_or(0) - 1);
    if (!request_.isInterpolated) return share < 1 ? 0 : 1;
    return std::clamp(static_cast<float>(share), 0.F, 1 + replica.maxExtrapolatedTicks());
}

Pose SceneBuilder::smooth(std::uint64_t key, const Pose& pose, bool isRevised, TurnRule turn) {
    Pose drawn = smoother_.smooth(key, pose, isRevised && request_.isInterpolated, turn);
    if (!request_.isTurnSmoothed) drawn.headingDeg = pose.headingDeg;
    return drawn;
}

SceneBody SceneBuilder::draw(Slot slot, const Body& from, const Body& to, float share, int tickMs,
                             bool isRevised) {
    const float turnShare = request_.isTurnSmoothed ? share : 1;
    const Pose pose =
        smooth(keyOf(slot, to),
               {lerp(from.position(), to.position(), share), to.velocity(tickMs),
                lerpHeadingDeg(degFromAngle(from.heading), degFromAngle(to.heading), turnShare)},
               isRevised, bodyTurn);
    const float turnDegPerS =
        static_cast<float>(to.turn) * (360.F / 65536) * 1000 / static_cast<float>(tickMs);
    return {slot,          to.life,       to.kind,         to.team,
            pose.position, pose.velocity, pose.headingDeg, turnDegPerS,
            to.health,     to.isShielded, to.isCarrying};
}

void SceneBuilder::addBodies(const Replica& replica) {
    const Tick tick = replica.replay().tick().value_or(0);
    const Frame* after = replica.tracks().find(tick);
    const Frame* before = replica.tracks().find(tick - 1);
    if (after == nullptr) return;
    const float share = shareOfStep(replica);
    for (std::size_t slot = 0; slot < after->size(); ++slot) {
        const Body& to = (*after)[slot];
        if (!to.isAlive() || (slot == replica.ownSlot() && replica.techniques().hasPrediction)) continue;
        const bool wasThere = before != nullptr && slot < before->size() && isSameLife((*before)[slot], to);
        scene_.bodies.push_back(draw(static_cast<Slot>(slot), wasThere ? (*before)[slot] : to, to, share,
                                     replica.arena().tickMs, isRevised_));
        if (slot == replica.ownSlot()) scene_.ownShip = scene_.bodies.back();
    }
}

void SceneBuilder::addOwnShip(const Replica& replica) {
    const ShipPredictor& predictor = replica.predictor();
    const double time = replica.predictedTime();
    const auto tick = static_cast<Tick>(std::ceil(time));
    const Body* to = predictor.shipAt(tick);
    if (to == nullptr) to = predictor.newestShip();
    if (to == nullptr || !to->isAlive()) return;
    const Body* from = predictor.shipAt(tick - 1);
    if (from == nullptr || !isSameLife(*from, *to)) from = to;
    const auto share = request_.isInterpolated ? static_cast<float>(time - static_cast<double>(tick - 1)) : 1;
    scene_.ownShip = draw(replica.ownSlot(), *from, *to, share, replica.arena().tickMs, isShipRevised_);
    scene_.bodies.push_back(*scene_.ownShip);
}

void SceneBuilder::noticeDeaths(const Replica& replica) {
    const Frame& frame = replica.newestFrame();
    std::bitset<maxSlots> isDrawn;
    for (const SceneBody& body : scene_.bodies) isDrawn.set(body.slot);
    for (const SceneBody& body : bodiesBefore_) {
        if (isDrawn[body.slot] || body.kind == BodyKind::Flare ||
            findBody(frame, {body.slot, body.life}) != nullptr) {
            continue;
        }
        scene_.effects.push_back(
            {.kind = SceneEffect::Kind::BodyDestroyed, .position = body.position, .victim = body.slot});
    }
}

void SceneBuilder::addForecast(const Replica& replica, const std::optional<Input>& pending) {
    const Techniques& techniques = replica.techniques();
    if (!techniques.hasForecast || !techniques.hasPrediction || !request_.isInterpolated ||
        scene_.ownSlot == noSlot) {
        forecast_.clear();
        return;
    }
    // The player has seen those launches already, and has flown on from where those hits landed.
    std::erase_if(scene_.effects, [&](const SceneEffect& effect) {
        return effect.kind == SceneEffect::Kind::Launch && effect.shooter == scene_.ownSlot;
    });
    for (SceneEffect& effect : scene_.effects) {
        if (effect.victim == scene_.ownSlot && scene_.ownShip) effect.position = scene_.ownShip->position;
    }
    forecast_.update(replica, pending, scene_.effects);
    for (const Forecast::Flight& flight : forecast_.flights()) {
        if (flight.isHidden) continue;
        addProjectile({.key = flight.key,
                       .weapon = flight.state.weapon,
                       .shooter = flight.state.shooter,
                       .position = flight.position,
                       .chasesOwnShip = flight.isChasing},
                      flight.step, flight.isRevised || isShipRevised_, flight.launchTick);
    }
}

void SceneBuilder::addProjectiles(const Replica& replica) {
    const float share = shareOfStep(replica);
    const Tick tick = replica.replay().tick().value_or(0);
    const Target own = scene_.ownShip ? Target{scene_.ownSlot, scene_.ownShip->life} : Target{};
    for (const ProjectileGroup& group : replica.replay().pool().groups()) {
        for (std::size_t row = 0; row < group.size(); ++row) {
            // One launched at the replay's tick is still in the future.
            if (group.ageTicks[row] == 0) continue;
            const Vec3 step = group.position[row] - group.previous[row];
            const Vec3 position = group.previous[row] + step * share;
            const bool isChasing = own.isSet() && group.target[row] == own;
            const bool isOwn = group.shooter[row] == scene_.ownSlot;
            if ((!request_.contains(position) && !isChasing && !isOwn) || forecast_.contains(group.id[row]))
                continue;
            addProjectile({.key = group.id[row],
                           .weapon = group.weapon,
                           .shooter = group.shooter[row],
                           .position = position,
                           .chasesOwnShip = isChasing},
                          step, isRevised_, isOwn ? std::optional{tick - group.ageTicks[row]} : std::nullopt);
        }
    }
}

void SceneBuilder::addProjectile(const SceneProjectile& source, Vec3 step, bool isRevised,
                                 std::optional<Tick> ownLaunchTick) {
    const Pose pose = smooth(source.key, {source.position, step * ticksPerS_, roughHeadingDeg(step)},
                             isRevised, projectileTurn);
    SceneProjectile drawn = source;
    drawn.position = pose.position;
    drawn.velocity = pose.velocity;
    drawn.headingDeg = pose.headingDeg;
    if (drawn.chasesOwnShip || request_.contains(drawn.position)) scene_.projectiles.push_back(drawn);
    if (!ownLaunchTick || *ownLaunchTick < latestShotTick_) return;
    latestShotTick_ = *ownLaunchTick;
    scene_.latestShot = drawn;
}

}  // namespace seeker

#include "client/replica/scene_pilot.hpp"

#include <algorithm>
#include <cmath>

namespace seeker {
namespace {

std::int16_t nearestStep(float steps) {
    return static_cast<std::int16_t>(std::lround(steps));
}

Body bodyOf(const SceneBody& drawn, int tickMs) {
    const float tickS = static_cast<float>(tickMs) / 1000;
    Body body{.heading = angleFromDeg(drawn.headingDeg),
              .turn = nearestStep(drawn.turnDegPerS * tickS * anglesPerTurn / 360),
              .speed = nearestStep(length({drawn.velocity.x, drawn.velocity.y, 0}) * speedStepsPerMps),
              .climb = nearestStep(drawn.velocity.z * tickS * gridPerMetre),
              .life = drawn.life,
              .kind = drawn.kind,
              .team = drawn.team,
              .health = drawn.health,
              .isShielded = drawn.isShielded,
              .isCarrying = drawn.isCarrying};
    body.setPosition(drawn.position);
    return body;
}

}  // namespace

std::optional<Input> ScenePilot::fly(const Arena& arena, const Scene& scene, const Props& props) {
    if (!scene.ownShip) return std::nullopt;
    std::ranges::fill(frame_, Body{});
    for (const SceneBody& drawn : scene.bodies) {
        if (drawn.slot >= frame_.size()) frame_.resize(drawn.slot + 1);
        frame_[drawn.slot] = bodyOf(drawn, arena.tickMs);
    }
    threats_.clear();
    for (const SceneProjectile& drawn : scene.projectiles) {
        if (drawn.chasesOwnShip) threats_.push_back({drawn.weapon, drawn.position, drawn.velocity});
    }
    return pilot_->fly({arena, frame_, scene.ownSlot, frame_[scene.ownSlot], scene.status, threats_, &props});
}

}  // namespace seeker

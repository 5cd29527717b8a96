#include "client/view/camera.hpp"

#include <algorithm>

namespace seeker {
namespace {

constexpr float visibleAreaM2 = 800 * 450;
constexpr float leadSeconds = 0.7F;
constexpr float settleSeconds = 0.35F;

}  // namespace

void Camera::resize(Point sizePx) {
    sizePx_ = {std::max(sizePx.x, 1.F), std::max(sizePx.y, 1.F)};
    pixelsPerMetre_ = std::sqrt(sizePx_.x * sizePx_.y / visibleAreaM2);
}

void Camera::follow(const SceneBody& ship, float seconds) {
    // Easing the offset, and not the centre, keeps the ship steady however uneven the frames are.
    offsetFromShip_ = lerp(ship.velocity * leadSeconds, offsetFromShip_, std::exp(-seconds / settleSeconds));
    centre_ = ship.position + offsetFromShip_;
}

SceneRequest Camera::area(float marginM) const {
    const Point halfM = sizePx_ / (2 * pixelsPerMetre_);
    return {.centre = centre_, .halfWidthM = halfM.x + marginM, .halfDepthM = halfM.y + marginM};
}

}  // namespace seeker

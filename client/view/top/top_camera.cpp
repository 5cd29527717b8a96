#include "client/view/top/top_camera.hpp"

#include <algorithm>

namespace seeker {
namespace {

constexpr float visibleAreaM2 = 800 * 450;
constexpr float leadSeconds = 0.7F;
constexpr float settleSeconds = 0.35F;
constexpr float shakeM = 4;
constexpr int zoomStepsPerDoubling = 3;
constexpr int farthestZoomStep = -4;
constexpr int closestZoomStep = 2;
constexpr float zoomSettleSeconds = 0.08F;

}  // namespace

void TopCamera::resize(Point sizePx) {
    sizePx_ = {std::max(sizePx.x, 1.F), std::max(sizePx.y, 1.F)};
    setZoom(zoom_);
}

void TopCamera::setZoom(float zoom) {
    zoom_ = zoom;
    pixelsPerMetre_ = zoom * std::sqrt(sizePx_.x * sizePx_.y / visibleAreaM2);
    symbolPixelsPerMetre_ = pixelsPerMetre_ / std::sqrt(zoom);
}

void TopCamera::shake(float strength) {
    centre_ =
        centre_ + Vec3{std::sin(strength * 31), std::cos(strength * 23), 0} * (shakeM * strength * strength);
}

void TopCamera::follow(const SceneBody& ship, float seconds) {
    // Easing the offset, and not the centre, keeps the ship steady however uneven the frames are.
    offsetFromShip_ = lerp(ship.velocity * leadSeconds, offsetFromShip_, std::exp(-seconds / settleSeconds));
    centre_ = ship.position + offsetFromShip_;
}

SceneRequest TopCamera::area(float marginM) const {
    const Point halfM = sizePx_ / (2 * pixelsPerMetre_);
    return {.centre = centre_, .halfWidthM = halfM.x + marginM, .halfDepthM = halfM.y + marginM};
}

void Zoom::step(int steps) {
    chosen_ = std::clamp(chosen_ + steps, farthestZoomStep, closestZoomStep);
}

float Zoom::advance(float seconds) {
    shown_ = std::lerp(static_cast<float>(chosen_), shown_, std::exp(-seconds / zoomSettleSeconds));
    return std::exp2(shown_ / zoomStepsPerDoubling);
}

}  // namespace seeker

#include "client/view/chase/lens.hpp"

#include <algorithm>

namespace seeker {
namespace {

/// 94° by 62° at 16:9.
constexpr float focalShareOfSide = 0.625F;

}  // namespace

Axes Axes::facing(float headingDeg, float pitchDeg, float bankDeg) {
    const Vec3 level{std::sin(toRadians(headingDeg)), std::cos(toRadians(headingDeg)), 0};
    const Vec3 right{level.y, -level.x, 0};
    const Vec3 forward = level * std::cos(toRadians(pitchDeg)) + Vec3{0, 0, std::sin(toRadians(pitchDeg))};
    const Vec3 up = cross(right, forward);
    const float lean = std::sin(toRadians(bankDeg));
    const float upright = std::cos(toRadians(bankDeg));
    return {right * upright - up * lean, forward, up * upright + right * lean};
}

Lens::Lens(Vec3 eye, const Axes& axes, Box frame)
    : eye_(eye),
      axes_(axes),
      frame_(frame),
      focalPx_(focalShareOfSide * std::sqrt(std::max(frame.width * frame.height, 1.F))),
      spread_(Point{frame.width, frame.height} / (2 * focalPx_)),
      slant_(std::hypot(1.F, spread_.x), std::hypot(1.F, spread_.y)) {}

float Lens::pixelsPerMetreAt(Vec3 position) const {
    return focalPx_ / std::max(depthOf(position), nearM);
}

Point Lens::toScreen(Vec3 position) const {
    const Vec3 at = axes_.fromWorld(position - eye_);
    return frame_.centre() + Point{at.x, -at.z} * pixelsPerMetreAt(position);
}

bool Lens::seesBlock(Vec3 least, Vec3 most) const {
    const Vec3 middle = (least + most) / 2 - eye_;
    const Vec3 half = (most - least) / 2;
    const std::array inwards{Vec3{1, spread_.x, 0}, Vec3{-1, spread_.x, 0}, Vec3{0, spread_.y, 1},
                             Vec3{0, spread_.y, -1}, Vec3{0, 1, 0}};
    return std::ranges::all_of(inwards, [&](Vec3 own) {
        const Vec3 inward = axes_.toWorld(own);
        return dot(middle, inward) +
                   dot(half, {std::abs(inward.x), std::abs(inward.y), std::abs(inward.z)}) >=
               0;
    });
}

}  // namespace seeker

#pragma once

#include "client/view/geometry.hpp"
#include "shared/sim/vec3.hpp"

namespace seeker {

/// Three unit vectors at right angles.
struct Axes {
    /// Pitch is upward, and bank lowers the right wing.
    [[nodiscard]] static Axes facing(float headingDeg, float pitchDeg, float bankDeg = 0);

    [[nodiscard]] Vec3 toWorld(Vec3 own) const { return right * own.x + forward * own.y + up * own.z; }
    [[nodiscard]] Vec3 fromWorld(Vec3 world) const {
        return {dot(world, right), dot(world, forward), dot(world, up)};
    }

    Vec3 right{1, 0, 0};
    Vec3 forward{0, 1, 0};
    Vec3 up{0, 0, 1};
};

/// A perspective on the world, into a box of the window. The shaders project by the same figures.
class Lens {
public:
    static constexpr float nearM = 1;
    /// By here the haze hides everything.
    static constexpr float farM = 3200;

    Lens() = default;
    /// Every frame of the same shape sees the same, so a larger one is only sharper.
    Lens(Vec3 eye, const Axes& axes, Box frame);

    [[nodiscard]] Vec3 eye() const { return eye_; }
    [[nodiscard]] const Axes& axes() const { return axes_; }
    [[nodiscard]] Box frame() const { return frame_; }
    /// Half the frame's width and height, at a depth of 1.
    [[nodiscard]] Point spread() const { return spread_; }

    [[nodiscard]] float depthOf(Vec3 position) const { return dot(position - eye_, axes_.forward); }
    [[nodiscard]] float pixelsPerMetreAt(Vec3 position) const;
    [[nodiscard]] Point toScreen(Vec3 position) const;
    /// These two may say yes to what just misses a corner of the view, and never no to what is in it.
    [[nodiscard]] bool seesBall(Vec3 centre, float radiusM) const {
        const Vec3 at = axes_.fromWorld(centre - eye_);
        return at.y + radiusM > nearM && std::abs(at.x) <= at.y * spread_.x + radiusM * slant_.x &&
               std::abs(at.z) <= at.y * spread_.y + radiusM * slant_.y;
    }
    [[nodiscard]] bool seesBlock(Vec3 least, Vec3 most) const;

private:
    Vec3 eye_;
    Axes axes_;
    Box frame_;
    float focalPx_ = 1;
    Point spread_;
    /// The length of the view's side, and of its top, for each metre of depth.
    Point slant_;
};

}  // namespace seeker

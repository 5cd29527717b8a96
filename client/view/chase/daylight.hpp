#pragma once

#include <array>

#include "client/view/palette.hpp"

namespace seeker {

/// Low in the north-west, so that slopes and ridges throw shade.
inline constexpr Vec3 towardSun{-0.72F, 0.55F, 0.423F};

/// `sunShare` of the sun and `skyShare` of the sky reach the surface.
[[nodiscard]] inline Colour inDaylight(Colour paint, Vec3 normal, float sunShare = 1, float skyShare = 1) {
    const float sun = std::sqrt(std::max(dot(normal, towardSun), 0.F)) * sunShare;
    const float sky = (0.72F + 0.28F * normal.z) * skyShare;
    return {paint.red * (0.72F * sky + 0.98F * sun), paint.green * (0.76F * sky + 0.78F * sun),
            paint.blue * (1.04F * sky + 0.28F * sun), paint.alpha};
}

using ColourBytes = std::array<std::uint8_t, 4>;

[[nodiscard]] constexpr ColourBytes toBytes(Colour colour) {
    return {toByte(colour.red), toByte(colour.green), toByte(colour.blue), toByte(colour.alpha)};
}

}  // namespace seeker

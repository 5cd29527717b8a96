// Headings are degrees clockwise from north, in [0, 360).
#pragma once

#include <cstdint>

#include "shared/sim/vec3.hpp"

namespace seeker {

/// An angle in wire form: 65,536 to the full turn, so that it wraps by itself.
using Angle = std::uint16_t;
inline constexpr int anglesPerTurn = 65536;

[[nodiscard]] Angle angleFromDeg(float deg);
[[nodiscard]] float degFromAngle(Angle angle);

/// Any finite angle, brought into [0, 360).
[[nodiscard]] float wrapDeg(float deg);

/// Signed degrees from one heading to another, the short way round, in (-180, 180].
[[nodiscard]] float shortestTurnDeg(float fromDeg, float toDeg);

/// The heading `share` of the short way from one to the other.
[[nodiscard]] float lerpHeadingDeg(float fromDeg, float toDeg, float share);

/// The unit vector for a heading and an elevation above level. The same bits on every machine.
[[nodiscard]] Vec3 directionOf(Angle heading, Angle elevation = 0);

/// The heading of a vector seen from above; 0 for a vertical one. The same bits on every machine.
[[nodiscard]] float headingDegOf(Vec3 direction);

/// How turrets, bots and drawn headings turn.
struct TurnRule {
    float rateDegPerS = 90;
    /// From 0 to 1. Within 30° × (1 − accuracy) of the wanted heading, nothing turns.
    float accuracy = 1;
};

[[nodiscard]] bool isOnHeading(float headingDeg, float wantedDeg, TurnRule rule);

/// The heading after `seconds` of turning the short way, never past the wanted one.
[[nodiscard]] float turnGradually(float headingDeg, float wantedDeg, TurnRule rule, float seconds);

}  // namespace seeker

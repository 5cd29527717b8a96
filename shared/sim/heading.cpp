#include "shared/sim/heading.hpp"

#include <algorithm>
#include <cmath>

#include "shared/sim/portable_math.hpp"

namespace seeker {
namespace {

constexpr float widestDeadZoneDeg = 30;

SineCosine sineCosineOf(Angle angle) {
    return sineCosineOfTurns(angle / double{anglesPerTurn});
}

}  // namespace

Angle angleFromDeg(float deg) {
    return static_cast<Angle>(roundToWhole(wrapDeg(deg) * (anglesPerTurn / 360.0)));
}

float degFromAngle(Angle angle) {
    return static_cast<float>(angle) * (360.F / anglesPerTurn);
}

float wrapDeg(float deg) {
    if (deg > 0 && deg < 360) return deg;
    // A remainder is exact, so every libm agrees on it.
    const float rest = std::fmod(deg, 360.F);
    const float wrapped = rest > 0 ? rest : rest + 360;
    // A hair below zero rounds up to 360.
    return wrapped < 360 ? wrapped : 0;
}

float shortestTurnDeg(float fromDeg, float toDeg) {
    const float turnDeg = wrapDeg(toDeg) - wrapDeg(fromDeg);
    if (turnDeg > 180) return turnDeg - 360;
    // Dead astern goes clockwise, so that every machine picks the same side.
    return turnDeg <= -180 ? turnDeg + 360 : turnDeg;
}

float lerpHeadingDeg(float fromDeg, float toDeg, float share) {
    return wrapDeg(fromDeg + shortestTurnDeg(fromDeg, toDeg) * share);
}

Vec3 directionOf(Angle heading, Angle elevation) {
    const SineCosine around = sineCosineOf(heading);
    const SineCosine up = elevation == 0 ? SineCosine{} : sineCosineOf(elevation);
    return {static_cast<float>(around.sine * up.cosine), static_cast<float>(around.cosine * up.cosine),
            static_cast<float>(up.sine)};
}

float headingDegOf(Vec3 direction) {
    const double east = std::abs(direction.x);
    const double north = std::abs(direction.y);
    if (east == 0 && north == 0) return 0;
    double deg = east <= north ? arctangentDeg(east / north) : 90 - arctangentDeg(north / east);
    if (direction.y < 0) deg = 180 - deg;
    if (direction.x < 0) deg = 360 - deg;
    return wrapDeg(static_cast<float>(deg));
}

bool isOnHeading(float headingDeg, float wantedDeg, TurnRule rule) {
    return std::abs(shortestTurnDeg(headingDeg, wantedDeg)) <= widestDeadZoneDeg * (1 - rule.accuracy);
}

float turnGradually(float headingDeg, float wantedDeg, TurnRule rule, float seconds) {
    if (isOnHeading(headingDeg, wantedDeg, rule)) return wrapDeg(headingDeg);
    const float leftDeg = shortestTurnDeg(headingDeg, wantedDeg);
    const float stepDeg = std::max(rule.rateDegPerS * seconds, 0.F);
    if (std::abs(leftDeg) <= stepDeg) return wrapDeg(wantedDeg);
    return wrapDeg(headingDeg + (leftDeg > 0 ? stepDeg : -stepDeg));
}

}  // namespace seeker

#include "shared/sim/ship.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <limits>

namespace seeker {
namespace {

constexpr float accelerationMps2 = 160;

/// Room to turn round at full speed, also in a corner.
constexpr float edgeMarginM = 100;
constexpr int quarterTurn = anglesPerTurn / 4;

constexpr float lookAheadS = 0.6F;
constexpr float heightChangeMps = 25;
constexpr float steepestMps = 80;
/// What a ship plans to clear a crest by.
constexpr float crestClearanceM = 6;

int fullTurnPerTick(int tickMs) {
    return static_cast<int>(shipTurnDegPerS / 360 * anglesPerTurn) * tickMs / 1000;
}

/// 1 or −1 toward the middle if the coordinate is in a margin or beyond it; otherwise 0.
float inwardSign(float atM, float sizeM) {
    const float marginM = std::min(edgeMarginM, sizeM / 4);
    if (atM < marginM) return 1;
    return atM > sizeM - marginM ? -1 : 0;
}

/// The pilot's turn, unless the ship is near the edge and that would not bring it back.
int turnWithinMap(const Body& ship, int pilotTurn, const Terrain& terrain, int tickMs) {
    const Vec3 at = ship.position();
    const Vec3 inward{inwardSign(at.x, terrain.widthM()), inwardSign(at.y, terrain.depthM()), 0};
    if (inward == Vec3{}) return pilotTurn;

    const int offCourse = static_cast<std::int16_t>(angleFromDeg(headingDegOf(inward)) - ship.heading);
    const bool isInCorner = inward.x != 0 && inward.y != 0;
    const int leeway = isInCorner ? anglesPerTurn / 12 : anglesPerTurn / 6;
    // An outward turn is ignored rather than undone, or the nose would shake.
    if (std::abs(offCourse) <= leeway) return std::abs(offCourse - pilotTurn) <= leeway ? pilotTurn : 0;

    // Off a narrow map the short way home keeps changing sides, so a turn once begun is finished.
    const int sharpest = fullTurnPerTick(tickMs);
    const bool isOffMap = at.x < 0 || at.y < 0 || at.x > terrain.widthM() || at.y > terrain.depthM();
    if (isOffMap && std::abs(offCourse) > quarterTurn && std::abs(ship.turn) == sharpest) return ship.turn;
    return offCourse > 0 ? sharpest : -sharpest;
}

int nextSpeed(int speed, int throttle, int tickMs) {
    float wantedMps = shipCruiseMps;
    if (throttle != 0) wantedMps = throttle < 0 ? shipBrakeMps : shipBoostMps;
    const int reach = static_cast<int>(accelerationMps2 * speedStepsPerMps) * tickMs / 1000;
    return std::clamp(static_cast<int>(wantedMps * speedStepsPerMps), speed - reach, speed + reach);
}

/// The ground's height under the ship, and then after each further half of lookAheadS.
using GroundAhead = std::array<float, 5>;

GroundAhead surveyGround(const Body& ship, const Terrain& terrain, int tickMs) {
    // The chord of a turning ship's path points half-way through the turn.
    const int halfTurn = ship.turn * static_cast<int>(lookAheadS * 500) / tickMs;
    const float strideM = static_cast<float>(ship.speed) / speedStepsPerMps * (lookAheadS / 2);
    const Vec3 stride = directionOf(static_cast<Angle>(ship.heading + halfTurn)) * strideM;
    GroundAhead ground{};
    Vec3 at = ship.position();
    for (float& heightM : ground) {
        heightM = terrain.heightAt(at.x, at.y);
        at = at + stride;
    }
    return ground;
}

/// The least vertical speed that passes over all of the ground ahead.
float crestClearingMps(const GroundAhead& ground, float altitudeM) {
    float leastMps = -steepestMps;
    for (std::size_t stride = 1; stride < ground.size(); ++stride) {
        const float seconds = static_cast<float>(stride) * (lookAheadS / 2);
        leastMps = std::max(leastMps, (ground[stride] + crestClearanceM - altitudeM) / seconds);
    }
    return std::min(leastMps, steepestMps);
}

int nextClimb(const Body& ship, float heightM, const Terrain& terrain, int tickMs) {
    const float dt = static_cast<float>(tickMs) / 1000;
    const float altitudeM = ship.position().z;
    const GroundAhead ground = surveyGround(ship, terrain, tickMs);
    const float shortfallM = ground[0] + heightM - altitudeM;

    // Over level ground: one steady climb that ends on the very height.
    if (std::ranges::all_of(ground, [&](float aheadM) { return aheadM == ground[0]; })) {
        const std::int64_t reach = gridFromMetres(heightChangeMps * dt);
        return static_cast<int>(
            std::clamp(std::int64_t{gridFromMetres(ground[0] + heightM)} - ship.z, -reach, reach));
    }

    // A longer baseline would make it cut crests and float over valleys.
    const float slopeMps = (ground[1] - ground[0]) / (lookAheadS / 2);
    const float correctionMps = std::clamp(shortfallM / lookAheadS, -heightChangeMps, heightChangeMps);
    const float leastMps = crestClearingMps(ground, altitudeM);
    const float wantedMps = std::clamp(slopeMps + correctionMps, leastMps, steepestMps);

    // Level flight, or else the present climb, will do if it ends near enough. High ships have more room.
    const float slackMps = (1.5F + heightM / 12) / lookAheadS;
    if (std::abs(wantedMps) <= slackMps / 4 && leastMps <= 0) return 0;
    const float presentMps = static_cast<float>(ship.climb) / gridPerMetre / dt;
    const bool clearsCrests = presentMps >= leastMps - (crestClearanceM - minShipClearanceM) / lookAheadS;
    if (std::abs(presentMps - wantedMps) <= slackMps && clearsCrests) return ship.climb;
    return gridFromMetres(wantedMps * dt);
}

/// Lifts a ship that has just moved over ground too steep for its climb.
Body keptClear(Body ship, const Terrain& terrain) {
    const Vec3 at = ship.position();
    const std::int32_t lowest = gridFromMetres(terrain.heightAt(at.x, at.y) + minShipClearanceM);
    if (ship.z >= lowest) return ship;
    const std::int64_t climb = std::int64_t{lowest} - ship.z + ship.climb;
    ship.climb = static_cast<std::int16_t>(climb <= std::numeric_limits<std::int16_t>::max() ? climb : 0);
    ship.z = lowest;
    return ship;
}

}  // namespace

Body stepShip(Body ship, const Input& input, const Terrain& terrain, int tickMs) {
    const int pilotTurn =
        std::clamp<int>(input.turn, -fullTurn, fullTurn) * fullTurnPerTick(tickMs) / fullTurn;
    const auto heightM = static_cast<float>(
        std::clamp<int>(input.heightM, minShipHeightM, ship.isCarrying ? maxCarrierHeightM : maxShipHeightM));
    ship.turn = static_cast<std::int16_t>(turnWithinMap(ship, pilotTurn, terrain, tickMs));
    ship.speed = static_cast<std::int16_t>(nextSpeed(ship.speed, input.throttle, tickMs));
    ship.climb = static_cast<std::int16_t>(nextClimb(ship, heightM, terrain, tickMs));
    return keptClear(coast(ship, tickMs), terrain);
}

}  // namespace seeker

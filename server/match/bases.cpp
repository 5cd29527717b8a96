#include "server/match/bases.hpp"

#include <cmath>
#include <limits>

#include "server/match/spawns.hpp"
#include "shared/pilot/targeting.hpp"
#include "shared/sim/props.hpp"
#include "shared/sim/ship.hpp"

namespace seeker {
namespace {

constexpr int axisCount = 18;
constexpr std::array halfSpansM{650.F, 600.F, 550.F};
constexpr int lookoutCount = 12;
constexpr float lookoutRingM = 300;
constexpr int approachSteps = 4;
/// A difference in the share of lookouts that see a base counts as so many metres of height.
constexpr float exposureWeightM = 120;
/// On a small or narrow map the border pulls some pairs together, and those make a poor game.
constexpr float shortnessWeight = 0.15F;

Vec3 cruisingOver(const Terrain& terrain, Vec3 point) {
    return {point.x, point.y, terrain.heightAt(point.x, point.y) + defaultShipHeightM};
}

float exposureOfBase(const Terrain& terrain, Vec3 base) {
    float exposure = 0;
    for (int lookout = 0; lookout < lookoutCount; ++lookout) {
        const Vec3 out = directionOf(static_cast<Angle>(lookout * anglesPerTurn / lookoutCount));
        if (hasLineOfSight(terrain, cruisingOver(terrain, base + out * lookoutRingM),
                           cruisingOver(terrain, base)))
            exposure += 1.F / lookoutCount;
    }
    return exposure;
}

float unfairnessM(const Terrain& terrain, const std::array<Vec3, 2>& bases) {
    float differenceM =
        std::abs(exposureOfBase(terrain, bases[0]) - exposureOfBase(terrain, bases[1])) * exposureWeightM;
    for (int step = 0; step < approachSteps; ++step) {
        const float share = 0.5F * static_cast<float>(step) / approachSteps;
        const float gapM = cruisingOver(terrain, lerp(bases[0], bases[1], share)).z -
                           cruisingOver(terrain, lerp(bases[1], bases[0], share)).z;
        differenceM += std::abs(gapM) / static_cast<float>(step + 1);
    }
    return differenceM;
}

}  // namespace

std::array<Vec3, 2> findFairBases(const Terrain& terrain) {
    std::array<Vec3, 2> best;
    float leastCostM = std::numeric_limits<float>::max();
    for (int axis = 0; axis < axisCount; ++axis) {
        const Vec3 eastward =
            directionOf(static_cast<Angle>((2 * axis + 1) * anglesPerTurn / (4 * axisCount)));
        for (const float halfSpanM : halfSpansM) {
            const std::array bases{groundWithinBorder(terrain, middleOf(terrain) - eastward * halfSpanM),
                                   groundWithinBorder(terrain, middleOf(terrain) + eastward * halfSpanM)};
            const float shortfallM = 2 * halfSpanM - levelDistance(bases[0], bases[1]);
            const float costM = unfairnessM(terrain, bases) + shortfallM * shortnessWeight;
            if (costM >= leastCostM) continue;
            best = bases;
            leastCostM = costM;
        }
    }
    return best;
}

}  // namespace seeker

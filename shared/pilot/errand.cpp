#include "shared/pilot/errand.hpp"

#include <algorithm>
#include <limits>

#include "shared/pilot/targeting.hpp"

namespace seeker {
namespace {

constexpr int coverBearings = 12;
constexpr std::array coverDistancesM{0.F, 90.F, 180.F, 270.F};
/// A ship's tightest circle must be hidden all round, and clear of the map's edge.
constexpr float circleM = 30;
constexpr float edgeClearanceM = 140;
constexpr float exposureCostM = 200;
constexpr float detourCostPerM = 0.25F;

/// How far out of its way the pilot would go.
float worthM(const PilotView& view, PickupKind kind) {
    constexpr float onTheWayM = 90;
    switch (kind) {
        case PickupKind::Repair:
            return onTheWayM + 7 * static_cast<float>(fullHealth - view.ship.health);
        case PickupKind::Flares:
            return view.status.flares < 2 ? 260 : onTheWayM;
        case PickupKind::Salvo:
            return view.status.hasSalvo ? 0 : 320;
    }
    return 0;
}

Vec3 lowOver(const Terrain& terrain, Vec3 point) {
    return {point.x, point.y, terrain.heightAt(point.x, point.y) + minShipHeightM};
}

float exposureOf(const Terrain& terrain, Vec3 place, Vec3 eye) {
    float exposure = 0;
    for (const Vec3 offset : {Vec3{circleM, 0, 0}, {-circleM, 0, 0}, {0, circleM, 0}, {0, -circleM, 0}})
        exposure += hasLineOfSight(terrain, eye, lowOver(terrain, place + offset)) ? 0.25F : 0;
    return exposure;
}

}  // namespace

std::optional<Errand> pickupErrand(const PilotView& view) {
    std::optional<Errand> best;
    float bestGainM = 0;
    for (const Pickup& pickup : view.props->pickups) {
        const float gainM = worthM(view, pickup.kind) - levelDistance(view.ship.position(), pickup.position);
        if (gainM <= bestGainM || countNearerFriends(view, pickup.position) > 0) continue;
        best = Errand{pickup.position};
        bestGainM = gainM;
    }
    return best;
}

int countNearerFriends(const PilotView& view, Vec3 point) {
    if (view.ship.team == Team::None) return 0;
    const float ownM = levelDistance(view.ship.position(), point);
    return static_cast<int>(std::ranges::count_if(view.frame, [&](const Body& body) {
        return body.kind == BodyKind::Ship && body.team == view.ship.team && !body.isCarrying &&
               levelDistance(body.position(), point) < ownM;
    }));
}

Vec3 findCover(const Terrain& terrain, Vec3 around, Vec3 eye) {
    const auto inside = [](float metres, float sideM) {
        const float marginM = std::min(edgeClearanceM, sideM / 2);
        return std::clamp(metres, marginM, sideM - marginM);
    };
    Vec3 best = around;
    float leastCostM = std::numeric_limits<float>::max();
    for (const float distanceM : coverDistancesM) {
        for (int bearing = 0; bearing < (distanceM > 0 ? coverBearings : 1); ++bearing) {
            const Vec3 out =
                around + directionOf(static_cast<Angle>(bearing * anglesPerTurn / coverBearings)) * distanceM;
            const Vec3 place =
                lowOver(terrain, {inside(out.x, terrain.widthM()), inside(out.y, terrain.depthM()), 0});
            const float costM =
                exposureOf(terrain, place, eye) * exposureCostM + place.z / 2 + distanceM * detourCostPerM;
            if (costM >= leastCostM) continue;
            best = place;
            leastCostM = costM;
        }
    }
    return best;
}

}  // namespace seeker

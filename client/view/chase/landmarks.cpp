#include "client/view/chase/landmarks.hpp"

namespace seeker {
namespace {

constexpr float fencePanelM = 12;
constexpr float fenceSightM = 900;
constexpr float fenceHeightM = 70;
constexpr float kerbHeightM = 3;

constexpr int columnSides = 20;
constexpr float columnWallM = 9;
constexpr float beamHeightM = 170;

Vec3 groundUnder(const Terrain& terrain, Vec3 at) {
    return {at.x, at.y, terrain.heightAt(at.x, at.y)};
}

void addWall(Picture& picture, Vec3 from, Vec3 to, float heightM, Colour foot, Colour top) {
    const Vec3 up{0, 0, heightM};
    picture.sheet({from, to, to + up, from + up}, foot, top);
}

void addFenceSide(Picture& picture, const Terrain& terrain, Vec3 start, Vec3 along, float lengthM) {
    const Vec3 eye = picture.lens.eye();
    const float abreastM = dot(eye - start, along);
    const int first = static_cast<int>(std::max(abreastM - fenceSightM, 0.F) / fencePanelM);
    const int last = static_cast<int>(std::ceil(std::min(abreastM + fenceSightM, lengthM) / fencePanelM));
    for (int panel = first; panel < last; ++panel) {
        const float fromM = static_cast<float>(panel) * fencePanelM;
        const Vec3 from = groundUnder(terrain, start + along * fromM);
        const float nearness = 1 - levelDistance(from, eye) / fenceSightM;
        if (nearness <= 0 || !picture.lens.seesBall(from, fenceHeightM)) continue;
        const Vec3 to = groundUnder(terrain, start + along * std::min(fromM + fencePanelM, lengthM));
        const Colour stripe =
            (panel % 2 == 0 ? palette::lock : palette::night).faded(std::min(3 * nearness, 1.F));
        addWall(picture, from, to, kerbHeightM, stripe, stripe);
        // From outside, where the boom may swing, it would only dim the view.
        const bool isInside = eye.x > 0 && eye.y > 0 && eye.x < terrain.widthM() && eye.y < terrain.depthM();
        if (panel % 2 == 0 && isInside && nearness > 0.6F)
            addWall(picture, from, to, fenceHeightM, palette::lock.faded(0.8F * (nearness - 0.6F)),
                    palette::clear);
    }
}

void addColumn(Picture& picture, const Terrain& terrain, Vec3 foot, Colour colour) {
    const auto rim = [&](int side) {
        const Point out = forwardOf(360 * static_cast<float>(side) / columnSides) * touchRadiusM;
        return picture.clearOfGround(groundUnder(terrain, foot + Vec3{out.x, out.y, 0}));
    };
    for (int side = 0; side < columnSides; ++side)
        addWall(picture, rim(side), rim(side + 1), columnWallM, colour.faded(0.6F), palette::clear);
    const float widthM = std::max(2.5F, 4 / picture.lens.pixelsPerMetreAt(foot));
    picture.ribbon(foot, foot + Vec3{0, 0, beamHeightM}, widthM, colour.faded(0.8F), palette::clear);
}

}  // namespace

void addFence(Picture& picture, const Terrain& terrain) {
    for (const float northM : {0.F, terrain.depthM()})
        addFenceSide(picture, terrain, {0, northM, 0}, {1, 0, 0}, terrain.widthM());
    for (const float eastM : {0.F, terrain.widthM()})
        addFenceSide(picture, terrain, {eastM, 0, 0}, {0, 1, 0}, terrain.depthM());
}

void addProps(Picture& picture, const ChaseCamera& camera, const Terrain& terrain, const Props& props,
              const Scene& scene, float spinDeg) {
    const auto addToken = [&](Sprite shape, Vec3 at, const Axes& axes, Colour colour) {
        const float radiusM =
            drawnBodyRadiusM * camera.symbolPixelsPerMetreAt(at) / picture.lens.pixelsPerMetreAt(at);
        if (camera.sees(at, radiusM)) picture.solid(shape, {at, axes, radiusM}, colour);
    };
    const auto addProp = [&](Sprite shape, Vec3 foot, Colour colour) {
        if (camera.sees(foot, beamHeightM)) addColumn(picture, terrain, foot, colour);
        addToken(shape, foot + Vec3{0, 0, shownPropHeightM},
                 Axes::facing(spinDeg, shape == Sprite::Guided ? 60 : 0), colour);
    };
    for (const Pickup& pickup : props.pickups) {
        const Livery livery = liveryOf(pickup.kind);
        addProp(livery.hull, pickup.position, livery.colour);
    }
    for (const Beacon& beacon : props.beacons) addProp(Sprite::OwnShip, beacon.position, palette::own);
    for (const TeamFlag& flag : props.flags) {
        const Colour colour = palette::ofName(flag.team, false);
        if (!flag.isHome()) addProp(badgeOf(flag.team), flag.base, colour.lit(0.7F));
        if (flag.carrier == noSlot) addProp(Sprite::Pennant, flag.position, colour);
        const auto carrier = std::ranges::find(scene.bodies, flag.carrier, &SceneBody::slot);
        if (carrier == scene.bodies.end()) continue;
        const Axes axes = Axes::facing(carrier->headingDeg, 25);
        addToken(Sprite::Pennant, carrier->position + axes.toWorld({0, -4, 8}), axes, colour);
    }
}

}  // namespace seeker

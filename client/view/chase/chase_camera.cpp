#include "client/view/chase/chase_camera.hpp"

#include "client/view/spectacle.hpp"

namespace seeker {
namespace {

constexpr float shipBoomM = 72;
constexpr float missileBoomM = 30;
/// From here the shadow of a ship at its usual height is still in the picture.
constexpr float usualElevationDeg = 19;
constexpr float steepestElevationDeg = 82;
/// The subject stands this far below the middle, out of the way of what it is flying at.
constexpr float lookUpDeg = 3.5F;

constexpr float turnLagS = 0.2F;
constexpr float climbLagS = 0.25F;
constexpr float mostClimbLagShare = 0.1F;
constexpr float settleS = 0.3F;

constexpr int boomSamples = 24;
/// The boom starts to rise for ground that is this near, or this far to a side, so that it seldom must jump.
constexpr float roomyClearanceM = 12;
constexpr std::array lookAsideDeg{-24.F, -12.F, 0.F, 12.F, 24.F};

constexpr float shakeDeg = 0.9F;
/// Near by, a ship is drawn at this share of the size that it has from above. Far off it stops shrinking.
constexpr float nearSymbolShare = 0.62F;
constexpr float leastSymbolShareOfHeight = 1.F / 720;

/// The lag of a follower after something has moved on at an even pace. It is exact, so frames of any length
/// add up to the same.
float lagAfter(float lag, float moved, float seconds, float lagS) {
    if (seconds <= 0) return lag;
    const float kept = std::exp(-seconds / lagS);
    return lag * kept + moved * lagS / seconds * (1 - kept);
}

}  // namespace

ChaseCamera::ChaseCamera(const Terrain& terrain, Box frame) : terrain_(terrain), lens_({}, {}, frame) {
    Vec3 middle{terrain.widthM() / 2, terrain.depthM() / 2, 0};
    middle.z = terrain.heightAt(middle.x, middle.y) + maxShipHeightM;
    pursue({.key = ~std::uint64_t{0}, .position = middle, .boomM = shipBoomM}, 0);
}

void ChaseCamera::resize(Box frame) {
    lens_ = {lens_.eye(), lens_.axes(), frame};
}

void ChaseCamera::shake(float strength) {
    const float reachDeg = shakeDeg * strength * strength;
    const Axes shaken = Axes::facing(headingDeg_ + reachDeg * std::sin(strength * 31),
                                     pitchDeg_ + reachDeg * std::cos(strength * 23));
    lens_ = {lens_.eye(), shaken, lens_.frame()};
}

void ChaseCamera::follow(const SceneBody& ship, float seconds) {
    pursue({keyOf(ship), ship.position, ship.headingDeg, shipBoomM}, seconds);
}

void ChaseCamera::ride(const SceneProjectile& missile, float seconds) {
    pursue({missile.key, missile.position, missile.headingDeg, missileBoomM}, seconds);
}

void ChaseCamera::pursue(const Subject& subject, float seconds) {
    float kept = std::exp(-seconds / settleS);
    if (std::exchange(glides_, false)) {
        turnLagDeg_ = shortestTurnDeg(wrapDeg(subject_.headingDeg - turnLagDeg_), subject.headingDeg);
        glideOffset_ = pivot_ - subject.position;
    } else if (subject.key != subject_.key) {
        turnLagDeg_ = climbLagM_ = kept = 0;
    } else {
        turnLagDeg_ = lagAfter(turnLagDeg_, shortestTurnDeg(subject_.headingDeg, subject.headingDeg), seconds,
                               turnLagS);
        climbLagM_ = lagAfter(climbLagM_, subject.position.z - subject_.position.z, seconds, climbLagS);
    }
    subject_ = subject;
    glideOffset_ = glideOffset_ * kept;
    boomM_ = std::lerp(subject.boomM / zoom_, boomM_, kept);
    pivot_ = subject.position + glideOffset_;
    pivot_.z = std::max(pivot_.z, terrain_.heightAt(pivot_.x, pivot_.y) + leastClearanceM);
    headingDeg_ = wrapDeg(subject.headingDeg - turnLagDeg_ + (isLookingBack_ ? 180.F : 0.F));
    placeEye(kept);
}

void ChaseCamera::placeEye(float keptShare) {
    float wantedDeg = usualElevationDeg;
    for (const float asideDeg : lookAsideDeg)
        wantedDeg = std::max(wantedDeg, clearingDeg(headingDeg_ + asideDeg, roomyClearanceM));
    // A climbing ship rises in the picture, and the horizon stays.
    const float lagDeg = toDegrees(mostClimbLagShare * std::tanh(climbLagM_ / boomM_ / mostClimbLagShare));
    const float boomDeg = std::max(std::lerp(wantedDeg, elevationDeg_, keptShare) - lagDeg,
                                   clearingDeg(headingDeg_, leastClearanceM));
    elevationDeg_ = boomDeg + lagDeg;

    Vec3 eye = pivot_ - Axes::facing(headingDeg_, -boomDeg).forward * boomM_;
    // For a cliff too steep, or a spike between the samples.
    if (const std::optional<float> contact = terrain_.firstContact(pivot_, eye))
        eye = lerp(pivot_, eye, *contact * 0.9F);
    eye.z = std::max(eye.z, terrain_.heightAt(eye.x, eye.y) + leastClearanceM);
    pitchDeg_ = lookUpDeg - lagDeg - toDegrees(std::atan2(eye.z - pivot_.z, levelDistance(eye, pivot_)));
    lens_ = {eye, Axes::facing(headingDeg_, pitchDeg_), lens_.frame()};
}

float ChaseCamera::clearingDeg(float headingDeg, float marginM) const {
    const Vec3 back = Axes::facing(headingDeg, 0).forward * -boomM_;
    float slope = 0;
    for (int sample = 1; sample <= boomSamples; ++sample) {
        const float share = static_cast<float>(sample) / boomSamples;
        const Vec3 at = pivot_ + back * share;
        slope =
            std::max(slope, (terrain_.heightAt(at.x, at.y) + marginM * share - pivot_.z) / (boomM_ * share));
    }
    return std::min(toDegrees(std::atan(slope)), steepestElevationDeg);
}

float ChaseCamera::symbolPixelsPerMetreAt(Vec3 position) const {
    return std::max(lens_.pixelsPerMetreAt(position) * nearSymbolShare,
                    lens_.frame().height * leastSymbolShareOfHeight);
}

}  // namespace seeker

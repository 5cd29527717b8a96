#include "client/view/chase/attitudes.hpp"

namespace seeker {
namespace {

constexpr float fullBankDeg = 52;
constexpr float bankSettleS = 0.16F;

float pitchDegOf(Vec3 velocity) {
    return toDegrees(std::atan2(velocity.z, length(Point{velocity.x, velocity.y})));
}

}  // namespace

void Attitudes::advance(const Scene& scene, const Cast& cast, float seconds) {
    std::swap(now_, before_);
    now_.clear();
    if (!scene.isTurnSmoothed) before_.clear();
    const float bankKept = std::exp(-seconds / bankSettleS);
    for (const SceneBody* body : cast.bodies()) {
        if (body->kind != BodyKind::Ship) continue;
        const float bankDeg = fullBankDeg * std::clamp(body->turnDegPerS / shipTurnDegPerS, -1.F, 1.F);
        turn(keyOf(*body), {pitchDegOf(body->velocity), bankDeg}, shipPitchDegPerS * seconds, bankKept);
    }
    for (const SceneProjectile* missile : cast.detailed())
        turn(missile->key, {pitchDegOf(missile->velocity), 0}, missilePitchDegPerS * seconds, 0);
}

void Attitudes::turn(std::uint64_t key, Attitude wanted, float mostPitchDeg, float bankKept) {
    const auto found = before_.find(key);
    const Attitude last = found != before_.end() ? found->second : wanted;
    now_[key] = {std::clamp(wanted.pitchDeg, last.pitchDeg - mostPitchDeg, last.pitchDeg + mostPitchDeg),
                 std::lerp(wanted.bankDeg, last.bankDeg, bankKept)};
}

Axes Attitudes::find(std::uint64_t key, float headingDeg, Vec3 velocity) const {
    const auto found = now_.find(key);
    if (found == now_.end()) return Axes::facing(headingDeg, pitchDegOf(velocity));
    return Axes::facing(headingDeg, found->second.pitchDeg, found->second.bankDeg);
}

}  // namespace seeker

// A fighter makes a plan once per reaction time, and steers by that plan on every tick in between.
#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "shared/pilot/gunnery.hpp"
#include "shared/pilot/pilot.hpp"
#include "shared/pilot/targeting.hpp"
#include "shared/sim/random.hpp"

namespace seeker {
namespace {

struct Talent {
    int reactionMs;
    /// As in TurnRule.
    float accuracy;
    /// How long it dawdles once it has reloaded.
    int hesitationMs;
    double dodgeChance;
};

/// Indexed by BotSkill.
constexpr std::array talents{
    Talent{.reactionMs = 700, .accuracy = 0.6F, .hesitationMs = 2000, .dodgeChance = 0.25},
    Talent{.reactionMs = 350, .accuracy = 0.9F, .hesitationMs = 800, .dodgeChance = 0.65},
    Talent{.reactionMs = 130, .accuracy = 1, .hesitationMs = 0, .dodgeChance = 1},
};

/// How long it waits for a shot with the weapon that it fancies before it tries the others. A shot that
/// does not home takes longer to line up.
constexpr int homingPatienceMs = 1000;
constexpr int aimedPatienceMs = 3000;
constexpr float dodgeWithinSeconds = 1.3F;
constexpr int dodgeMs = 900;
/// Closer than this, two ships only circle each other, so it flies out and comes back for another pass.
constexpr float breakOffWithinM = 70;
constexpr int breakOffMs = 2200;
constexpr float hurryBeyondM = 450;
constexpr int lowestCruiseM = 20;
constexpr int cruiseBandM = 36;

std::int8_t turnToward(const Body& ship, float wantedDeg, float accuracy, int tickMs) {
    const float seconds = static_cast<float>(tickMs) / 1000;
    const float headingDeg = degFromAngle(ship.heading);
    const float nextDeg = turnGradually(headingDeg, wantedDeg, {shipTurnDegPerS, accuracy}, seconds);
    const float share = shortestTurnDeg(headingDeg, nextDeg) / (shipTurnDegPerS * seconds);
    return static_cast<std::int8_t>(std::lround(share * fullTurn));
}

Slot nearestEnemy(const PilotView& view) {
    Slot nearest = noSlot;
    float nearestM = std::numeric_limits<float>::max();
    for (std::size_t index = 0; index < view.frame.size(); ++index) {
        const auto slot = static_cast<Slot>(index);
        if (!isEnemy(view.frame, view.slot, view.ship, slot)) continue;
        const float distanceM = distance(view.ship.position(), view.frame[slot].position());
        if (distanceM < nearestM) {
            nearest = slot;
            nearestM = distanceM;
        }
    }
    return nearest;
}

/// The threat that will arrive first, if any will soon.
const Threat* urgentThreat(const PilotView& view) {
    const Threat* urgent = nullptr;
    float soonestSeconds = dodgeWithinSeconds;
    for (const Threat& threat : view.threats) {
        const Vec3 offset = view.ship.position() - threat.position;
        const float closing = dot(offset, threat.velocity - view.ship.velocity(view.arena.tickMs));
        if (closing <= 0) continue;
        const float seconds = dot(offset, offset) / closing;
        if (seconds < soonestSeconds) {
            urgent = &threat;
            soonestSeconds = seconds;
        }
    }
    return urgent;
}

class Fighter final : public Pilot {
public:
    Fighter(BotSkill skill, std::uint64_t seed)
        : talent_(talents.at(static_cast<std::size_t>(skill))), random_(seed) {}

    Input fly(const PilotView& view) override {
        nowMs_ += view.arena.tickMs;
        // It fancies another weapon after each shot. On a client, the set of weapons can also shrink.
        if (input_.fire || input_.weapon >= view.arena.rules.size()) input_.weapon = anyWeapon(view);
        if (view.status.reloadTicks > 1) reloadedAtMs_ = nowMs_;

        const bool isPlanning = nowMs_ >= nextPlanMs_;
        if (isPlanning) plan(view);
        steer(view);
        input_.fire = isPlanning && findShot(view);
        return input_;
    }

private:
    void plan(const PilotView& view) {
        nextPlanMs_ = nowMs_ + talent_.reactionMs / 2 + random_.below(talent_.reactionMs);
        input_.lock = chooseLock(view.frame, view.arena.terrain, view.slot, view.ship, input_.lock,
                                 view.status.isLocked());
        quarry_ = input_.lock != noSlot ? input_.lock : nearestEnemy(view);
        if (nowMs_ < manoeuvreEndMs_) return;

        const Threat* threat = urgentThreat(view);
        if (threat != nullptr && random_.chance(talent_.dodgeChance)) {
            dodge(view, *threat);
        } else if (quarry_ != noSlot &&
                   distance(view.ship.position(), view.frame[quarry_].position()) < breakOffWithinM) {
            breakOff(view);
        } else if (view.threats.empty() && !isAtCruisingHeight()) {
            chooseCruisingHeight();
        }
    }

    /// Crossing a missile's path makes it turn hardest.
    void dodge(const PilotView& view, const Threat& threat) {
        const float pathDeg = headingDegOf(view.ship.position() - threat.position);
        const bool isRightNearer = shortestTurnDeg(pathDeg, degFromAngle(view.ship.heading)) >= 0;
        manoeuvreDeg_ = wrapDeg(pathDeg + (isRightNearer ? 100.F : -100.F));
        manoeuvreEndMs_ = nowMs_ + dodgeMs;
        // Flying low puts the ground in a missile's way, unless it follows the ground.
        const Weapon& weapon = view.arena.rules[threat.weapon].weapon;
        if (!weapon.isTerrainFollowing) {
            input_.heightM = minShipHeightM;
        } else if (weapon.maxTerrainHeightM + bodyRadiusM < maxShipHeightM) {
            input_.heightM = maxShipHeightM;
        }
    }

    void breakOff(const PilotView& view) {
        manoeuvreDeg_ = wrapDeg(degFromAngle(view.ship.heading) + random_.between(-50, 50));
        manoeuvreEndMs_ = nowMs_ + breakOffMs;
        chooseCruisingHeight();
    }

    [[nodiscard]] bool isAtCruisingHeight() const {
        return input_.heightM >= lowestCruiseM && input_.heightM < lowestCruiseM + cruiseBandM;
    }

    void chooseCruisingHeight() {
        input_.heightM = static_cast<std::uint8_t>(lowestCruiseM + random_.below(cruiseBandM));
    }

    void steer(const PilotView& view) {
        const Terrain& terrain = view.arena.terrain;
        float wantedDeg = manoeuvreDeg_;
        input_.throttle = 1;
        if (nowMs_ >= manoeuvreEndMs_) {
            const Vec3 goal = isEnemy(view.frame, view.slot, view.ship, quarry_)
                                  ? leadPoint(view.ship, view.frame[quarry_], view.arena.rules[input_.weapon])
                                  : Vec3{terrain.widthM() / 2, terrain.depthM() / 2, view.ship.position().z};
            wantedDeg = headingDegOf(goal - view.ship.position());
            input_.throttle = distance(goal, view.ship.position()) > hurryBeyondM ? 1 : 0;
        }
        input_.turn = turnToward(view.ship, wantedDeg, talent_.accuracy, view.arena.tickMs);
    }

    /// Whether to fire now; it may change weapon to do so.
    bool findShot(const PilotView& view) {
        const std::int64_t readyMs = nowMs_ - reloadedAtMs_ - talent_.hesitationMs;
        if (readyMs <= 0 || !view.status.isLocked() || view.status.lock != input_.lock) return false;

        // The shot leaves after this tick's move.
        const Body shooter = stepShip(view.ship, input_, view.arena.terrain, view.arena.tickMs);
        const Body& target = view.frame[input_.lock];
        if (wouldHurt(view.arena, input_.weapon, shooter, target)) return true;
        const bool isHoming = view.arena.rules[input_.weapon].weapon.isHoming();
        if (readyMs < (isHoming ? homingPatienceMs : aimedPatienceMs)) return false;

        const WeaponId other = anyWeapon(view);
        if (other == input_.weapon || !wouldHurt(view.arena, other, shooter, target)) return false;
        input_.weapon = other;
        return true;
    }

    WeaponId anyWeapon(const PilotView& view) {
        return static_cast<WeaponId>(random_.below(static_cast<std::uint32_t>(view.arena.rules.size())));
    }

    Talent talent_;
    Random random_;
    Input input_;
    /// Whom it flies toward: its lock, or without one the nearest enemy.
    Slot quarry_ = noSlot;
    /// Time spent flying; the clock for all that follows.
    std::int64_t nowMs_ = 0;
    std::int64_t nextPlanMs_ = 0;
    std::int64_t reloadedAtMs_ = 0;
    /// Until then it holds `manoeuvreDeg_` instead of chasing.
    std::int64_t manoeuvreEndMs_ = 0;
    float manoeuvreDeg_ = 0;
};

}  // namespace

std::unique_ptr<Pilot> makeFighter(BotSkill skill, std::uint64_t seed) {
    return std::make_unique<Fighter>(skill, seed);
}

}  // namespace seeker

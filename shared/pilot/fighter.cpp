// A fighter makes a plan once per reaction time, and steers by that plan on every tick in between.
#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "shared/pilot/errand.hpp"
#include "shared/pilot/evasion.hpp"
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
    /// How often it notices a missile in time to do something about it.
    double alertness;
    /// How many weapons it weighs for each shot.
    std::size_t weaponsWeighed;
    /// How often it has its wits about it: see Leaning.
    double wisdom;
};

/// Indexed by BotSkill.
constexpr std::array talents{
    Talent{.reactionMs = 700,
           .accuracy = 0.6F,
           .hesitationMs = 3500,
           .alertness = 0.1,
           .weaponsWeighed = 1,
           .wisdom = 0.2},
    Talent{.reactionMs = 350,
           .accuracy = 0.9F,
           .hesitationMs = 1100,
           .alertness = 0.4,
           .weaponsWeighed = 2,
           .wisdom = 0.65},
    Talent{.reactionMs = 130,
           .accuracy = 1,
           .hesitationMs = 0,
           .alertness = 0.9,
           .weaponsWeighed = 4,
           .wisdom = 1},
};

/// How long it holds its fire for a better shot that is lining up.
constexpr int patienceMs = 1000;
constexpr float dodgeWithinSeconds = 2.2F;
constexpr float flareWithinSeconds = 1.2F;
constexpr int dodgeMs = 1000;
/// Closer than this, two ships only circle each other, so it flies out and comes back for another pass.
constexpr float breakOffWithinM = 70;
constexpr int breakOffMs = 2200;
constexpr float hurryBeyondM = 450;
constexpr int lowestCruiseM = 20;
constexpr int cruiseBandM = 36;
constexpr int leaningMs = 25'000;
constexpr double guardingShare = 0.3;
/// A goal this near and this far off the nose lies inside the circle that it would turn at speed.
constexpr float brakeWithinM = 110;
constexpr float brakeOffNoseDeg = 35;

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

/// Whether a shot that does not home will be on in a moment, once the nose has come round.
bool isLiningUp(const Arena& arena, WeaponId weapon, Body shooter, Body target) {
    const FlightRules& rules = arena.rules[weapon];
    if (rules.weapon.isHoming()) return false;
    for (int elapsedMs = 0; elapsedMs < patienceMs / 2; elapsedMs += arena.tickMs) {
        shooter = coast(shooter, arena.tickMs);
        target = coast(target, arena.tickMs);
    }
    const float leadDeg = headingDegOf(leadPoint(shooter, target, rules) - shooter.position());
    const float seconds = patienceMs / 2000.F;
    shooter.heading =
        angleFromDeg(turnGradually(degFromAngle(shooter.heading), leadDeg, {shipTurnDegPerS}, seconds));
    return wouldHurt(arena, weapon, shooter, target);
}

class Fighter final : public Pilot {
public:
    Fighter(BotSkill skill, std::uint64_t seed)
        : talent_(talents.at(static_cast<std::size_t>(skill))), random_(seed), whims_(~seed) {}

    Input fly(const PilotView& view) override {
        nowMs_ += view.arena.tickMs;
        // On a client, the set of weapons can shrink.
        if (input_.weapon >= view.arena.shipWeaponCount) input_.weapon = 0;
        if (view.status.reloadTicks > 1) reloadedAtMs_ = nowMs_;

        input_.flare = false;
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
                                 view.status.isLocked(), TurretRank::ByDistance);
        quarry_ = input_.lock != noSlot ? input_.lock : nearestEnemy(view);
        chooseErrand(view);
        defend(view);
        if (nowMs_ < dodgeEndMs_ || nowMs_ < breakOffEndMs_) return;

        if (errand_ && errand_->heightM) {
            input_.heightM = *errand_->heightM;
        } else if (!errand_ && quarry_ != noSlot &&
                   distance(view.ship.position(), view.frame[quarry_].position()) < breakOffWithinM) {
            breakOff(view);
        } else if (view.threats.empty() && !isAtCruisingHeight()) {
            chooseCruisingHeight();
        }
    }

    void chooseErrand(const PilotView& view) {
        errand_.reset();
        if (view.props == nullptr) return;
        if (nowMs_ >= leaningEndMs_) {
            leaning_.guardsHome = whims_.chance(guardingShare);
            leaning_.isWise = whims_.chance(talent_.wisdom);
            leaningEndMs_ = nowMs_ + leaningMs / 2 + whims_.below(leaningMs);
        }
        errand_ = view.props->wave ? stormErrand(view, leaning_) : flagErrand(view, leaning_);
        const bool isBound = errand_ && (errand_->isSteadfast || errand_->heightM);
        if (const std::optional<Errand> pickup = isBound ? std::nullopt : pickupErrand(view))
            errand_ = pickup;
        if (errand_) breakOffEndMs_ = nowMs_;
        if (errand_ && errand_->isSteadfast) dodgeEndMs_ = nowMs_;
    }

    /// Spends a flare on a heat seeker if it has one, and otherwise looks for a manoeuvre.
    void defend(const PilotView& view) {
        if (view.threats.empty()) dodgeEndMs_ = nowMs_;
        const Threat* threat = urgentThreat(view, dodgeWithinSeconds);
        if (threat == nullptr || nowMs_ < nextGlanceMs_) return;
        const bool canFlare = view.arena.rules[threat->weapon].weapon.isHeatSeeking && view.status.flares > 0;
        if (canFlare && urgentThreat(view, flareWithinSeconds) == nullptr) return;

        nextGlanceMs_ = nowMs_ + dodgeMs;
        if (!random_.chance(talent_.alertness)) return;
        if (canFlare) {
            input_.flare = true;
            return;
        }
        if (errand_ && errand_->isSteadfast) return;
        if (const std::optional<Manoeuvre> escape = findEscape(view, *threat, input_.heightM)) {
            escape->applyTo(input_);
            // Until the next glance has had its say.
            dodgeEndMs_ = nextGlanceMs_ + std::int64_t{talent_.reactionMs} * 2;
        }
    }

    void breakOff(const PilotView& view) {
        breakOffDeg_ = wrapDeg(degFromAngle(view.ship.heading) + random_.between(-50, 50));
        breakOffEndMs_ = nowMs_ + breakOffMs;
        chooseCruisingHeight();
    }

    [[nodiscard]] bool isAtCruisingHeight() const {
        return input_.heightM >= lowestCruiseM && input_.heightM < lowestCruiseM + cruiseBandM;
    }

    void chooseCruisingHeight() {
        input_.heightM = static_cast<std::uint8_t>(lowestCruiseM + random_.below(cruiseBandM));
    }

    void steer(const PilotView& view) {
        if (nowMs_ < dodgeEndMs_) return;
        const Terrain& terrain = view.arena.terrain;
        float wantedDeg = breakOffDeg_;
        input_.throttle = 1;
        if (errand_) {
            wantedDeg = headingDegOf(errand_->goal - view.ship.position());
            const bool isWide =
                std::abs(shortestTurnDeg(degFromAngle(view.ship.heading), wantedDeg)) > brakeOffNoseDeg;
            if (levelDistance(errand_->goal, view.ship.position()) < brakeWithinM)
                input_.throttle = isWide ? -1 : 0;
        } else if (nowMs_ >= breakOffEndMs_) {
            const Vec3 goal = isEnemy(view.frame, view.slot, view.ship, quarry_)
                                  ? leadPoint(view.ship, view.frame[quarry_], view.arena.rules[input_.weapon])
                                  : Vec3{terrain.widthM() / 2, terrain.depthM() / 2, view.ship.position().z};
            wantedDeg = headingDegOf(goal - view.ship.position());
            input_.throttle = distance(goal, view.ship.position()) > hurryBeyondM ? 1 : 0;
        }
        input_.turn = turnToward(view.ship, wantedDeg, talent_.accuracy, view.arena.tickMs);
    }

    /// Selects the weapon with the best shot, and says whether to fire it now.
    bool findShot(const PilotView& view) {
        if (nowMs_ <= reloadedAtMs_ + talent_.hesitationMs) return false;
        if (!view.status.isLocked() || view.status.lock != input_.lock) return false;
        const Body& target = view.frame[input_.lock];
        if (target.isShielded) return false;

        // The shot leaves after this tick's move.
        const Body shooter = stepShip(view.ship, input_, view.arena.terrain, view.arena.tickMs);
        const std::size_t weapons = view.arena.shipWeaponCount;
        const std::size_t first = random_.below(static_cast<std::uint32_t>(weapons));
        float bestWorth = -1;
        bool isBestReady = false;
        for (std::size_t tried = 0; tried < std::min(talent_.weaponsWeighed, weapons); ++tried) {
            const auto weapon = static_cast<WeaponId>((first + tried) % weapons);
            // Some whim, or its enemies would need only one defence.
            const float worth = worthOfShot(view.arena.rules[weapon], target) * random_.between(0.5F, 1);
            if (worth <= bestWorth) continue;
            const bool isReady = wouldHurt(view.arena, weapon, shooter, target);
            const bool canWait = nowMs_ < reloadedAtMs_ + talent_.hesitationMs + patienceMs;
            if (!isReady && !(canWait && isLiningUp(view.arena, weapon, shooter, target))) continue;
            bestWorth = worth;
            isBestReady = isReady;
            input_.weapon = weapon;
        }
        return isBestReady;
    }

    Talent talent_;
    Random random_;
    /// Apart, so that props change nothing in how it fights.
    Random whims_;
    Leaning leaning_;
    std::optional<Errand> errand_;
    Input input_;
    /// Whom it flies toward: its lock, or without one the nearest enemy.
    Slot quarry_ = noSlot;
    /// Time spent flying; the clock for all that follows.
    std::int64_t nowMs_ = 0;
    std::int64_t nextPlanMs_ = 0;
    std::int64_t reloadedAtMs_ = 0;
    std::int64_t nextGlanceMs_ = 0;
    std::int64_t leaningEndMs_ = 0;
    /// Until then it leaves the controls as they are.
    std::int64_t dodgeEndMs_ = 0;
    /// Until then it holds `breakOffDeg_` instead of chasing.
    std::int64_t breakOffEndMs_ = 0;
    float breakOffDeg_ = 0;
};

}  // namespace

std::unique_ptr<Pilot> makeFighter(BotSkill skill, std::uint64_t seed) {
    return std::make_unique<Fighter>(skill, seed);
}

}  // namespace seeker

#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <map>

#include "server/modes/modes.hpp"
#include "shared/pilot/pointer.hpp"
#include "tests/shared/pilot/range.hpp"

namespace seeker {

/// It cannot miss, and kills at once.
inline Weapon deathRay() {
    return {.name = "ray",
            .muzzleVelocity = 2000,
            .lifetimeMs = 2000,
            .isGuided = true,
            .precision = 100,
            .directDamage = 1000};
}

/// A match whose players fly where they are sent, and which remembers its feats.
class Sortie : public Match {
public:
    explicit Sortie(const MatchRules& rules,
                    const std::shared_ptr<const Arena>& arena = range::arenaOn("flat", {deathRay()}))
        : Match(armedFor(rules, arena), rules, makeMode) {}

    Slot join(Team team = Team::None) {
        const Slot slot = restorePlayer({.name = "Pilot", .team = team}).value_or(noSlot);
        advance();
        return slot;
    }

    /// It circles there once it has arrived.
    void send(Slot ship, Vec3 goal) { goals_[ship] = goal; }

    void advance() {
        for (const auto& [slot, goal] : goals_) {
            const Body& ship = frame()[slot];
            const int turn =
                turnTowardPointer(degFromAngle(ship.heading), headingDegOf(goal - ship.position()), 0.032F);
            const bool isNear = levelDistance(goal, ship.position()) < 150;
            setInput(slot, {.turn = static_cast<std::int8_t>(turn),
                            .throttle = static_cast<std::int8_t>(isNear ? -1 : 1)});
        }
        step();
        feats.insert(feats.end(), events().feats.begin(), events().feats.end());
    }

    /// False if that takes longer than so many seconds.
    bool runUntil(const std::function<bool()>& isDone, int seconds = 60) {
        for (const Tick end = tick() + seconds * 1000 / arena().tickMs; !isDone(); advance()) {
            if (tick() >= end) return false;
        }
        return true;
    }
    bool runUntilNext(Feat::Kind kind, int seconds = 60) {
        return runUntil([this, kind, before = count(kind)] { return count(kind) > before; }, seconds);
    }
    void run(int seconds) {
        runUntil([] { return false; }, seconds);
    }

    void shootDown(Slot shooter, Slot victim) {
        const std::uint16_t life = frame()[victim].life;
        const auto isDown = [&] {
            if (tick() % 8 == 0) orderLaunch({.shooter = shooter, .target = victim});
            return frame()[victim].life != life;
        };
        ASSERT_TRUE(runUntil(isDown, 20));
    }

    [[nodiscard]] std::ptrdiff_t count(Feat::Kind kind) const {
        return std::ranges::count(feats, kind, &Feat::kind);
    }
    [[nodiscard]] int scoreOf(Slot slot) const {
        return std::ranges::find(roster(), slot, &PlayerRecord::slot)->score;
    }

    std::vector<Feat> feats;

private:
    std::map<Slot, Vec3> goals_;
};

}  // namespace seeker

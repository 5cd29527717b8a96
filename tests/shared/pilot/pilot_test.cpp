#include "shared/pilot/pilot.hpp"

#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <set>

#include "shared/pilot/evasion.hpp"
#include "shared/pilot/gunnery.hpp"
#include "shared/pilot/lock.hpp"
#include "shared/pilot/targeting.hpp"
#include "shared/pilot/turret_gunner.hpp"
#include "tests/shared/pilot/range.hpp"

namespace seeker {
namespace {

using namespace range;

class OnTheRange : public testing::Test {
protected:
    [[nodiscard]] Slot choose(const Frame& frame, Slot current = noSlot) const {
        return chooseLock(frame, arena.terrain, 0, frame[0], current);
    }

    Arena arena = ridgeArena();
    /// South of the ridge, heading north.
    Body own = shipAt({1000, 400, 35});
};

using Targeting = OnTheRange;
using Gunnery = OnTheRange;
using TurretGunner = OnTheRange;
using Pilots = OnTheRange;

TEST_F(Targeting, OnlyLivingEnemiesInRangeCanBeLocked) {
    Frame frame{own, shipAt({1000, 100, 35}), turretAt({1690, 400, 7}), shipAt({1710, 400, 35}), Body{}, own};
    frame[0].team = Team::Blue;
    frame[5].team = Team::Blue;

    std::set<Slot> lockable;
    for (const Slot slot : std::array<Slot, 8>{0, 1, 2, 3, 4, 5, 6, noSlot}) {
        if (canLock(frame, 0, frame[0], slot)) lockable.insert(slot);
    }

    EXPECT_EQ(lockable, (std::set<Slot>{1, 2}));
}

TEST_F(Targeting, PrefersAShipAheadToANearerOneBehind) {
    EXPECT_EQ(choose({own, shipAt({1000, 300, 35}), shipAt({1000, 800, 35})}), 2);
    EXPECT_EQ(choose({own}), noSlot);
}

TEST_F(Targeting, PrefersAShipInViewToOneBehindARidge) {
    EXPECT_EQ(choose({shipAt({1000, 850, 35}), shipAt({1000, 1200, 35}), shipAt({1000, 1250, 250})}), 2);
}

TEST_F(Targeting, KeepsItsLockUntilAnotherIsClearlyBetter) {
    EXPECT_EQ(choose({own, shipAt({1000, 700, 35}), shipAt({1000, 680, 35})}, 1), 1);
    EXPECT_EQ(choose({own, shipAt({1000, 700, 35}), shipAt({1000, 500, 35})}, 1), 1);
    EXPECT_EQ(choose({own, shipAt({1000, 100, 35}), shipAt({1000, 500, 35})}, 1), 2);
}

TEST_F(Targeting, CyclesThroughAllThatCanBeLocked) {
    const Frame frame{own, shipAt({1000, 300, 35}), Body{}, shipAt({1000, 600, 35})};

    EXPECT_EQ(nextLock(frame, arena.terrain, 0, own, noSlot), 3);
    EXPECT_EQ(nextLock(frame, arena.terrain, 0, own, 3), 1);
    EXPECT_EQ(nextLock(frame, arena.terrain, 0, own, 1), 3);
    EXPECT_EQ(nextLock({own, Body{}}, arena.terrain, 0, own, 1), noSlot);
}

TEST_F(Targeting, NeverPicksAHiddenShipButStaysOnOneWhileItsLockHolds) {
    const Frame frame{shipAt({1000, 850, 35}), shipAt({1000, 1200, 35}), shipAt({1000, 500, 35})};

    EXPECT_EQ(choose({frame[0], frame[1]}), noSlot);
    EXPECT_EQ(nextLock(frame, arena.terrain, 0, frame[0], 2), 2);
    EXPECT_EQ(choose(frame, 1), 2);
    EXPECT_EQ(chooseLock(frame, arena.terrain, 0, frame[0], 1, true), 1);
}

class Locking : public OnTheRange {
protected:
    void hold(Slot wanted, int milliseconds) {
        for (int ms = 0; ms < milliseconds; ms += arena.tickMs) lock.step(arena, frame, 0, wanted);
    }
    void duck() { frame[1].setPosition({1000, 1200, 20}); }

    /// The first enemy is beyond the ridge, but high enough to be seen.
    Frame frame{shipAt({1000, 800, 35}), shipAt({1000, 1200, 250}), shipAt({1000, 600, 35})};
    Lock lock;
};

TEST_F(Locking, TakesHalfASecondAtAnyTickLength) {
    for (const int tickMs : {minTickMs, defaultTickMs, maxTickMs}) {
        arena.tickMs = tickMs;
        lock = {};
        hold(1, lockingMs - tickMs);
        EXPECT_TRUE(lock.slot() == 1 && lock.progress() > 0 && lock.progress() < fullLock);
        EXPECT_EQ(lock.homingTarget(frame), noSlot);

        hold(1, tickMs);
        EXPECT_EQ(lock.progress(), fullLock);
        EXPECT_EQ(lock.homingTarget(frame), 1);
    }
}

TEST_F(Locking, NeverBeginsOutOfSight) {
    duck();
    hold(1, 2000);

    EXPECT_EQ(lock.slot(), noSlot);
    EXPECT_EQ(lock.progress(), 0);
}

TEST_F(Locking, PausesThroughAGlimpseOfCoverButNotThroughMore) {
    hold(1, lockingMs / 2);
    const int halfWay = lock.progress();
    duck();

    hold(1, risingLockGraceMs - arena.tickMs);
    EXPECT_EQ(lock.progress(), halfWay);
    hold(1, arena.tickMs);
    EXPECT_EQ(lock.progress(), 0);
}

TEST_F(Locking, OnceFullLastsLongEnoughToSendASkimmerOverTheRidge) {
    hold(1, lockingMs);
    duck();

    hold(1, arena.rules[skimmer].weapon.reloadTimeMs);
    EXPECT_EQ(lock.homingTarget(frame), 1);
    hold(1, fullLockGraceMs);
    EXPECT_EQ(lock.slot(), noSlot);
}

TEST_F(Locking, StartsAnewForAnotherTargetOrAnotherLife) {
    hold(1, lockingMs);
    hold(2, arena.tickMs);
    EXPECT_TRUE(lock.slot() == 2 && lock.progress() <= 1);

    hold(2, lockingMs);
    ++frame[2].life;
    EXPECT_EQ(lock.homingTarget(frame), noSlot);
    hold(2, arena.tickMs);
    EXPECT_LE(lock.progress(), 1);
}

TEST_F(Gunnery, KnowsWhichWeaponCrossesARidge) {
    const Body shooter = shipAt({1000, 850, 35});
    const Body target = turretAt({1000, 1200, 35});

    EXPECT_FALSE(wouldHurt(arena, guided, shooter, target));
    EXPECT_TRUE(wouldHurt(arena, skimmer, shooter, target));
}

TEST_F(Gunnery, LeadingACrossingShipIsWhatLandsTheMortar) {
    const Body target = shipAt({1000, 590, 20}, 90);
    const Vec3 lead = leadPoint(own, target, arena.rules[mortar]);

    EXPECT_FALSE(wouldHurt(arena, mortar, own, target));
    own.heading = angleFromDeg(headingDegOf(lead - own.position()));
    EXPECT_TRUE(wouldHurt(arena, mortar, own, target));
}

TEST_F(Gunnery, AimsAboveTheTargetOnlyWithAShotThatFalls) {
    const Vec3 below{100, 0, -100};

    EXPECT_NEAR(elevationDegFor(below, arena.rules[guided].weapon), -45, 0.01);
    EXPECT_GT(elevationDegFor(below, arena.rules[mortar].weapon), -40);
}

TEST_F(TurretGunner, HoldsStillWithoutAShipInView) {
    const Frame frame{turretAt({1000, 880, 7}, 90), shipAt({1000, 1170, 20}), own, turretAt({1000, 800, 7})};

    const TurretOrder order = aimTurret(arena, frame, 0, heatseeker);

    EXPECT_EQ(order.turn, 0);
    EXPECT_FALSE(order.aim);
}

TEST_F(TurretGunner, TurnsTheShortWayAtItsRateAndAimsOnlyOnceItIsRound) {
    Frame frame{turretAt({1200, 400, 7}, 10), own};
    int ticks = 0;
    for (; ticks < 200 && !aimTurret(arena, frame, 0, heatseeker).aim; ++ticks) {
        frame[0].turn = aimTurret(arena, frame, 0, heatseeker).turn;
        ASSERT_LT(frame[0].turn, 0);
        frame[0] = coast(frame[0], arena.tickMs);
    }

    // From 10° to the edge of a 6° zone round 270°, at 1.6° a tick.
    EXPECT_NEAR(ticks, 94 / 1.6, 1);
    const Aim aim = aimTurret(arena, frame, 0, heatseeker).aim.value_or(Aim{});
    EXPECT_NEAR(degFromAngle(aim.elevation), 8, 0.1);
}

TEST_F(TurretGunner, FindsItsWeaponByWhatItDoes) {
    EXPECT_EQ(chooseTurretWeapon(arena), heatseeker);
    EXPECT_EQ(chooseTurretWeapon(*arenaOn("flat", {Weapon{}, Weapon{.isGuided = true}})), 1);
    EXPECT_EQ(chooseTurretWeapon(*arenaOn("flat", {Weapon{}})), 0);
}

TEST_F(Pilots, AWandererCruisesAndChangesItsTurnAboutOnceASecond) {
    const Frame frame{own};
    const auto pilot = makeWanderer(7);
    Input last;
    int changes = 0;
    for (int tick = 0; tick < 100'000 / arena.tickMs; ++tick) {
        const Input input = pilot->fly({arena, frame, 0, own, {}, {}});
        ASSERT_TRUE(input.throttle == 0 && !input.fire && input.heightM >= 20 && input.heightM <= 60);
        changes += input.turn != last.turn ? 1 : 0;
        last = input;
    }

    EXPECT_NEAR(changes, 100, 10);
}

TEST_F(Pilots, AFighterTurnsTowardAnEnemyAndLocksIt) {
    const Frame frame{own, shipAt({700, 400, 35})};

    const Input input = makeFighter(BotSkill::Normal, 1)->fly({arena, frame, 0, own, {}, {}});

    EXPECT_EQ(input.turn, -fullTurn);
    EXPECT_EQ(input.lock, 1);
    EXPECT_FALSE(input.fire);
}

TEST_F(Pilots, DivingBehindARidgeEscapesGuidedButOnlyClimbingEscapesTheSkimmer) {
    const Frame frame{shipAt({1000, 1060, 100})};
    const PilotView view{arena, frame, 0, frame[0], {}, {}};
    const Threat guidedShot{guided, {1000, 800, 140}, {0, 170, 0}};
    const Threat skimmerShot{skimmer, {1000, 960, 100}, {0, 170, 0}};

    EXPECT_TRUE(wouldEscape(view, guidedShot, {.heightM = minShipHeightM}));
    EXPECT_FALSE(wouldEscape({arena, frame, 0, own, {}, {}}, {guided, {1000, 140, 75}, {0, 170, 0}},
                             {.heightM = minShipHeightM}));
    EXPECT_FALSE(wouldEscape(view, skimmerShot, {.heightM = minShipHeightM}));
    EXPECT_TRUE(wouldEscape(view, skimmerShot, {.heightM = maxShipHeightM}));
}

TEST_F(Pilots, AFighterSpendsAFlareOnlyOnAHeatSeekerThatIsNear) {
    const Frame frame{own};
    const auto flaresAt = [&](WeaponId weapon, float rangeM) {
        const std::array threats{Threat{weapon, {1000, 400 + rangeM, 35}, {0, -130, 0}}};
        return makeFighter(BotSkill::Hard, 1)->fly({arena, frame, 0, own, {.flares = 1}, threats}).flare;
    };

    EXPECT_TRUE(flaresAt(heatseeker, 150));
    EXPECT_FALSE(flaresAt(heatseeker, 400));
    EXPECT_FALSE(flaresAt(guided, 150));
}

TEST_F(Pilots, ABetterFighterShootsSooner) {
    const Frame frame{own, turretAt({1000, 650, 30})};
    const auto ticksToFire = [&](BotSkill skill) {
        const auto pilot = makeFighter(skill, 1);
        const PilotView view{arena, frame, 0, own, {.lock = 1, .lockProgress = fullLock}, {}};
        int ticks = 0;
        while (ticks < 1000 && !pilot->fly(view).fire) ++ticks;
        return ticks;
    };

    EXPECT_LT(ticksToFire(BotSkill::Hard), ticksToFire(BotSkill::Normal));
    EXPECT_LT(ticksToFire(BotSkill::Normal), ticksToFire(BotSkill::Easy));
    EXPECT_LT(ticksToFire(BotSkill::Easy), 1000);
}

}  // namespace
}  // namespace seeker

// The promises that the manual makes about each built-in weapon.
#include <gtest/gtest.h>

#include <array>
#include <functional>

#include "server/match/damage.hpp"
#include "tests/shared/pilot/range.hpp"

namespace seeker {
namespace {

using namespace range;

constexpr Slot shooterSlot = 0;
constexpr Slot targetSlot = 1;

/// Moves the two ships by a tick, knowing where the shot is.
using Manoeuvre = std::function<void(Frame& frame, Vec3 shot)>;

/// How one shot ends; empty if it expires. The shooter is in the way only if `canHitShooter`.
std::optional<Explosion> shoot(const Arena& arena, WeaponId weapon, Frame frame,
                               const Manoeuvre& manoeuvre = {}, bool canHitShooter = false) {
    const FlightRules& rules = arena.rules[weapon];
    Projectile shot =
        launchProjectile(0, {.shooter = shooterSlot, .weapon = weapon, .target = targetSlot}, rules, frame);
    while (true) {
        if (manoeuvre) manoeuvre(frame, shot.position);
        const Vec3 from = shot.position;
        if (!stepProjectile(shot, rules, arena.terrain, frame)) return std::nullopt;
        const std::array bodies{Obstacle{targetSlot, frame[targetSlot].position()},
                                Obstacle{shooterSlot, frame[shooterSlot].position()}};
        const auto contact =
            findContact(shot, from, rules, arena.terrain, {bodies.data(), canHitShooter ? 2U : 1U});
        if (!contact) continue;
        const Impact impact = resolveContact(shot, *contact, rules);
        if (impact != Impact::Bounce)
            return Explosion{.impact = impact, .victim = contact->body, .point = contact->point};
    }
}

bool hits(const std::optional<Explosion>& end) {
    return end && end->impact == Impact::Hit && end->victim == targetSlot;
}

int hitsFrom36Bearings(const Arena& arena, WeaponId weapon, Body shooter, const Body& target) {
    int count = 0;
    for (int bearingDeg = 0; bearingDeg < 360; bearingDeg += 10) {
        shooter.heading = angleFromDeg(static_cast<float>(bearingDeg));
        count += hits(shoot(arena, weapon, {shooter, target})) ? 1 : 0;
    }
    return count;
}

/// Against a ship 200 m away on each of 36 headings, which turns hard once the shot is `breakWithinM` off.
int hitsOnAFlyingShip(const Arena& arena, WeaponId weapon, float breakWithinM) {
    int count = 0;
    for (int headingDeg = 0; headingDeg < 360; headingDeg += 10) {
        Input input;
        const auto fly = [&](Frame& frame, Vec3 shot) {
            if (distance(shot, frame[targetSlot].position()) < breakWithinM) input.turn = fullTurn;
            frame[targetSlot] = stepShip(frame[targetSlot], input, arena.terrain, arena.tickMs);
        };
        const Frame frame{shipAt({1000, 800, 30}), shipAt({1000, 1000, 35}, static_cast<float>(headingDeg))};
        count += hits(shoot(arena, weapon, frame, fly)) ? 1 : 0;
    }
    return count;
}

class HomingWeapon : public testing::TestWithParam<WeaponId> {};

TEST_P(HomingWeapon, HitsAStillTargetFromEveryBearingInsteadOfCirclingIt) {
    const auto arena = arenaOn("flat");
    for (const float speedMps : {0.F, shipCruiseMps, shipBoostMps}) {
        for (const float rangeM : {100.F, 150.F, 250.F, 400.F}) {
            for (const float heightM : {20.F, 40.F, 60.F}) {
                for (const float aboveM : {-12.F, -1.F, 1.F, 20.F}) {
                    Body shooter = shipAt({1000, 1000, heightM + aboveM});
                    shooter.speed = static_cast<std::int16_t>(speedMps * speedStepsPerMps);
                    const Body target = turretAt({1000, 1000 + rangeM, heightM});
                    EXPECT_EQ(hitsFrom36Bearings(*arena, GetParam(), shooter, target), 36)
                        << speedMps << " m/s, " << rangeM << " m away, " << heightM << " m up, from "
                        << aboveM;
                }
            }
        }
    }
}

TEST_P(HomingWeapon, HitsAShipThatFliesStraightOn) {
    EXPECT_GE(hitsOnAFlyingShip(*arenaOn("flat"), GetParam(), 0), 33);
}

INSTANTIATE_TEST_SUITE_P(BuiltIn, HomingWeapon, testing::Values(guided, skimmer, heatseeker),
                         [](const auto& weapon) { return builtInWeapons()[weapon.param].name; });

TEST(BuiltInWeapons, GuidedIsFastButFliesIntoARidgeThatTheSkimmerCrosses) {
    const Arena arena = ridgeArena();
    const Frame frame{shipAt({1000, 800, 30}), turretAt({1000, 1250, 20})};

    EXPECT_GT(arena.rules[guided].weapon.muzzleVelocity, arena.rules[skimmer].weapon.muzzleVelocity);
    EXPECT_EQ(shoot(arena, guided, frame).value_or(Explosion{.impact = Impact::Dud}).impact, Impact::Ground);
    EXPECT_TRUE(hits(shoot(arena, skimmer, frame)));
}

TEST(BuiltInWeapons, OnlyTheSkimmerCannotReachAShipAtItsCeiling) {
    const auto arena = arenaOn("flat");
    const Frame frame{shipAt({1000, 800, 30}), turretAt({1000, 1100, maxShipHeightM})};

    EXPECT_FALSE(hits(shoot(*arena, skimmer, frame)));
    EXPECT_TRUE(hits(shoot(*arena, guided, frame)));
    EXPECT_TRUE(hits(shoot(*arena, heatseeker, frame)));
}

TEST(BuiltInWeapons, AHardTurnOftenBeatsTheHeatseekerButNeverGuided) {
    const auto arena = arenaOn("flat");

    EXPECT_LE(hitsOnAFlyingShip(*arena, heatseeker, 100), 20);
    EXPECT_EQ(hitsOnAFlyingShip(*arena, guided, 100), 36);
}

TEST(BuiltInWeapons, TheMortarLandsAbout220MetresOnAndHurtsLowShipsMost) {
    const auto arena = arenaOn("flat");
    const Weapon& weapon = arena->rules[mortar].weapon;

    const Explosion burst =
        shoot(*arena, mortar, {shipAt({1000, 500, 35}), turretAt({})}).value_or(Explosion{});

    EXPECT_NEAR(burst.point.y, 720, 20);
    EXPECT_GT(damageTo(targetSlot, shipAt({1000, 720, 20}), burst, weapon), 75);
    EXPECT_LT(damageTo(targetSlot, shipAt({1000, 720, maxShipHeightM}), burst, weapon), 35);
}

TEST(BuiltInWeapons, ABoostingShipNeverRunsIntoItsOwnShotAtAnyTickLength) {
    const Terrain flat = loadMap({"flat"});
    Frame start{shipAt({1000, 500, 35}), turretAt({1000, 900, 35})};
    start[shooterSlot].speed = static_cast<std::int16_t>(shipBoostMps * speedStepsPerMps);
    for (int tickMs = minTickMs; tickMs <= maxTickMs; ++tickMs) {
        const Arena arena{"flat", flat, builtInWeapons(), tickMs};
        const auto boost = [&](Frame& frame, Vec3) {
            frame[shooterSlot] = coast(frame[shooterSlot], tickMs);
        };
        for (const WeaponId weapon : {guided, skimmer, heatseeker, mortar}) {
            EXPECT_NE(shoot(arena, weapon, start, boost, true).value_or(Explosion{}).victim, shooterSlot)
                << arena.rules[weapon].weapon.name << " at " << tickMs << " ms";
        }
    }
}

}  // namespace
}  // namespace seeker

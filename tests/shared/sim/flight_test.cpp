#include <gtest/gtest.h>

#include "shared/sim/collision.hpp"
#include "shared/sim/trial_shot.hpp"
#include "tests/shared/sim/fixtures.hpp"

namespace seeker {
namespace {

constexpr Vec3 high{500, 500, 200};
constexpr Vec3 north{0, 1, 0};
constexpr Vec3 east{1, 0, 0};
constexpr Vec3 up{0, 0, 1};
constexpr Vec3 down{0, 0, -1};

std::vector<FlightSample> fly(const Weapon& weapon, const TrialShot& shot, int tickMs = defaultTickMs) {
    return flyTrialShot(shot, {weapon, tickMs}, flatTerrain());
}

std::string_view faultyKey(const Weapon& weapon) {
    return findFault(weapon).value_or(WeaponFault{}).key;
}

TEST(WeaponFields, FaultsNameTheirKey) {
    EXPECT_EQ(faultyKey({.name = "a"}), "");
    EXPECT_EQ(faultyKey({}), "name");
    EXPECT_EQ(faultyKey({.name = std::string(maxWeaponNameBytes + 1, 'a')}), "name");
    EXPECT_EQ(faultyKey({.name = "a", .precision = 101}), "precision");
    EXPECT_EQ(faultyKey({.name = "a", .directDamage = std::nanf("")}), "direct_damage");
    EXPECT_EQ(faultyKey({.name = "a", .isGuided = true, .isHeatSeeking = true}), "is_heat_seeking");
    EXPECT_EQ(faultyKey({.name = "a", .minTerrainHeightM = 6}), "min_terrain_height");
}

TEST(Launch, LeavesAlongTheNoseWithAShareOfTheShootersVelocity) {
    Frame frame{shipAt(high, 90), shipAt({})};
    frame[0].speed = 240;
    frame[1].life = 9;
    const FlightRules rules({.velInheritFactor = 0.5F}, defaultTickMs);
    const Projectile projectile = launchProjectile(1, {.target = 1}, rules, frame);
    EXPECT_EQ(projectile.position, high);
    EXPECT_EQ(projectile.velocity, (Vec3{80, 0, 0}));
    EXPECT_EQ(projectile.target, (Target{1, 9}));
    EXPECT_EQ(launchProjectile(1, {.aim = Aim{}}, rules, frame).velocity, (Vec3{30, 50, 0}));
    EXPECT_EQ(launchProjectile(1, {}, {{.elevationDeg = 90}, defaultTickMs}, frame).velocity,
              (Vec3{60, 0, 50}));
}

TEST(Flight, ExpiresWhereItIs) {
    const auto flight = fly({.lifetimeMs = 127}, {high});
    ASSERT_EQ(flight.size(), 4U);
    EXPECT_EQ(flight[3].event, FlightEvent::Expire);
    EXPECT_EQ(flight[3].position, flight[2].position);
    EXPECT_EQ(fly({.lifetimeMs = 0}, {high}).size(), 2U);
}

TEST(Flight, AFollowerHoldsItsHeightUntilGravityOutrunsIt) {
    const auto flight = fly({.isBallistic = true,
                             .gravityMod = 0.8F,
                             .isTerrainFollowing = true,
                             .speedTerrainFollowing = 117.6F},
                            {{100, 100, 5}});
    ASSERT_EQ(flight.back().event, FlightEvent::Ground);
    EXPECT_NEAR(static_cast<double>(flight.size() - 1) * 0.032, 16.1, 0.1);
    for (std::size_t tick = 0; tick * 32 < 15000; ++tick)
        ASSERT_NEAR(flight[tick].position.z, 5, 1e-3) << tick;
}

TEST(Guidance, StartsOnlyAfterTheTrackDelay) {
    const auto flight =
        fly({.isGuided = true, .precision = 100, .trackDelayMs = 64}, {high, north, Vec3{900, 500, 200}});
    EXPECT_EQ(flight[2].velocity, north * 50);
    EXPECT_GT(flight[3].velocity.x, 49.9);
}

TEST(Guidance, HandlesAlikeAtEveryTickLength) {
    const Weapon weapon{.isGuided = true, .precision = 5};
    const TrialShot shot{high, north, Vec3{900, 900, 200}};
    const float usualDeg = headingDegOf(fly(weapon, shot, 32)[25].velocity);
    EXPECT_GT(usualDeg, 25);
    EXPECT_NEAR(headingDegOf(fly(weapon, shot, 8)[100].velocity), usualDeg, 0.5);
    EXPECT_NEAR(headingDegOf(fly(weapon, shot, 100)[8].velocity), usualDeg, 0.5);
}

TEST(Guidance, Precision50DeadAsternFliesOnFromAnyDirection) {
    Random random(3);
    for (int trial = 0; trial < 500; ++trial) {
        const Vec3 behind = randomPoint(random, -100, 100);
        Projectile projectile{.velocity = behind * -0.7F};
        ASSERT_TRUE(
            stepProjectile(projectile, {{.isGuided = true, .precision = 50}, 32}, flatTerrain(), behind));
        ASSERT_EQ(projectile.velocity, behind * -0.7F);
    }
}

TEST(HeatSeeking, DeadAsternTurnsClockwiseFromAnyDirection) {
    Random random(4);
    for (int trial = 0; trial < 500; ++trial) {
        const Vec3 behind{random.between(-100, 100), random.between(-100, 100), 0};
        Projectile projectile{.velocity = behind * -0.7F};
        ASSERT_TRUE(stepProjectile(projectile, {{.isHeatSeeking = true}, 50}, flatTerrain(), behind));
        ASSERT_NEAR(shortestTurnDeg(headingDegOf(behind * -1), headingDegOf(projectile.velocity)), 6, 1e-3);
    }
}

TEST(HeatSeeking, StraightUpAndDeadAsternTurnsEast) {
    const auto flight =
        fly({.isHeatSeeking = true, .turnRateDegPerS = 900}, {high, up, Vec3{500, 500, 100}}, 100);
    EXPECT_LT(distance(flight[1].velocity, east * 50), 1e-4);
}

TEST(HeatSeeking, KeepsItsAimUntilMoreThanTheRelockDelayHasPassed) {
    const auto flight = fly({.isHeatSeeking = true, .relockDelayMs = 320, .turnRateDegPerS = 100000},
                            {high, north, Vec3{500, 100, 200}, east * 100});
    EXPECT_LT(flight[1].velocity.y, -49.9);
    EXPECT_LT(distance(flight[11].velocity, flight[1].velocity), 1e-3);
    EXPECT_GT(distance(flight[12].velocity, flight[1].velocity), 1);
}

TEST(Flight, NeverSteersForADeadTargetOrItsSlotsNextOccupant) {
    for (const Weapon& weapon : {Weapon{.isGuided = true, .precision = 5}, Weapon{.isHeatSeeking = true}}) {
        const FlightRules rules(weapon, defaultTickMs);
        Frame frame{shipAt(high), shipAt({900, 500, 200})};
        Projectile projectile = launchProjectile(1, {.target = 1}, rules, frame);
        ASSERT_TRUE(stepProjectile(projectile, rules, flatTerrain(), frame));
        const Vec3 velocity = projectile.velocity;
        ASSERT_GT(velocity.x, 0);

        ++frame[1].life;
        for (const Frame& later : {Frame{frame[0], Body{}}, Frame{frame[0]}, frame}) {
            ASSERT_TRUE(stepProjectile(projectile, rules, flatTerrain(), later));
            EXPECT_EQ(projectile.velocity, velocity);
        }
    }
}

/// Each field at its least, its most, its default or somewhere between.
Weapon extremeWeapon(Random& random) {
    Weapon weapon{.name = "extreme"};
    for (const WeaponField& field : weaponFields()) {
        const std::vector<double> values{field.min, field.max, field.get(weapon),
                                         (field.min + field.max) / 2};
        field.set(weapon, values[random.below(4)]);
    }
    return findFault(weapon) ? extremeWeapon(random) : weapon;
}

TEST(Flight, StaysFiniteForExtremeWeaponsOnTopOfTheTargetAtRestStraightUpAndDeadAstern) {
    const Terrain terrain = jaggedTerrain(kilometreSquare, 100);
    Random random(5);
    for (int trial = 0; trial < 300; ++trial) {
        const FlightRules rules(extremeWeapon(random), trial % 2 == 0 ? defaultTickMs : maxTickMs);
        for (const TrialShot& shot : {TrialShot{high, north, high}, TrialShot{high, up, high - up * 50},
                                      TrialShot{high, north, high - north * 50}}) {
            for (const FlightSample& sample : flyTrialShot(shot, rules, terrain)) {
                ASSERT_TRUE(isFinite(sample.position) && isFinite(sample.velocity)) << trial;
            }
        }
    }
}

TEST(Collision, FastMissilesCannotPassThroughARidgeOneCellWide) {
    const Terrain ridge =
        makeTerrain(kilometreSquare, [](int column, int) { return column == 64 ? 50.F : 0.F; });
    for (int offset = 0; offset < 100; ++offset) {
        const TrialShot shot{{100 + 0.32F * static_cast<float>(offset), 500, 49}, east};
        const FlightSample end = flyTrialShot(shot, {{.muzzleVelocity = 1000}, defaultTickMs}, ridge).back();
        ASSERT_EQ(end.event, FlightEvent::Ground) << offset;
        ASSERT_NEAR(end.position.x, 511.84, 1e-3) << offset;
    }
}

TEST(Collision, TheFirstContactOfATickCounts) {
    const Weapon fast{.muzzleVelocity = 1000};
    const FlightSample ship = fly(fast, {up * 20, down, up * 10}).back();
    EXPECT_EQ(ship.event, FlightEvent::Hit);
    EXPECT_NEAR(ship.position.z, 14, 1e-4);
    EXPECT_EQ(fly(fast, {up * 20, down, down * 8}).back().event, FlightEvent::Ground);
}

TEST(Collision, ALongSegmentTellsAGrazeFromAMiss) {
    EXPECT_TRUE(sweepSphere({}, {1000, 0, 0}, {900, 3.999F, 0}));
    EXPECT_FALSE(sweepSphere({}, {1000, 0, 0}, {900, 4.001F, 0}));
    EXPECT_FALSE(sweepSphere({}, {1000, 0, 0}, {-4.1F, 0, 0}));
    EXPECT_EQ(sweepSphere({}, {}, {1, 0, 0}), 0.F);
}

TEST(Collision, TheShooterIsSafeOnlyAtFirst) {
    const std::vector<Obstacle> shooter{{3, high}};
    const FlightRules rules({}, defaultTickMs);
    EXPECT_FALSE(
        findContact({.shooter = 3, .ageTicks = 7, .position = high}, high, rules, flatTerrain(), shooter));
    EXPECT_TRUE(
        findContact({.shooter = 3, .ageTicks = 8, .position = high}, high, rules, flatTerrain(), shooter));
}

TEST(Collision, AContactExactlyAtTheArmingDelayIsADud) {
    EXPECT_EQ(fly({.armingDelayMs = 32}, {up, down}).back().event, FlightEvent::Dud);
    EXPECT_EQ(fly({.armingDelayMs = 31}, {up, down}).back().event, FlightEvent::Ground);
}

TEST(Collision, AnUnarmedGrenadeBouncesWithFrictionAndElasticity) {
    const Weapon grenade{.armingDelayMs = 1000,
                         .isBallistic = true,
                         .gravityMod = 0,
                         .bounceElasticity = 0.5F,
                         .bounceFriction = 0.2F};
    const FlightSample offGround = fly(grenade, {up, {0.6F, 0, -0.8F}})[1];
    EXPECT_EQ(offGround.event, FlightEvent::Bounce);
    EXPECT_LT(distance(offGround.position, {0.75F, 0, 0.05F}), 1e-5);
    EXPECT_LT(distance(offGround.velocity, {12, 0, 20}), 1e-4);

    const FlightSample offShip = fly(grenade, {high, north, high + north * 5})[1];
    EXPECT_EQ(offShip.event, FlightEvent::Bounce);
    EXPECT_LT(distance(offShip.velocity, north * -25), 1e-4);
}

TEST(Flight, TheHashCoversEveryField) {
    for (const Projectile& changed : std::vector<Projectile>{{.id = 1},
                                                             {.weapon = 1},
                                                             {.shooter = 1},
                                                             {.target = {.slot = 1}},
                                                             {.target = {.life = 1}},
                                                             {.ageTicks = 1},
                                                             {.position = east},
                                                             {.position = north},
                                                             {.position = up},
                                                             {.velocity = east},
                                                             {.velocity = north},
                                                             {.velocity = up},
                                                             {.wanted = east},
                                                             {.wanted = north},
                                                             {.wanted = up},
                                                             {.lockAgeTicks = 1}}) {
        EXPECT_NE(hashOf(changed), hashOf({}));
    }
}

}  // namespace
}  // namespace seeker

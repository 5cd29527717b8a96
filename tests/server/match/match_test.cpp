#include "server/match/mode.hpp"
#include "server/modes/modes.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "server/match/crew.hpp"
#include "server/match/damage.hpp"
#include "server/match/turrets.hpp"
#include "shared/pilot/targeting.hpp"
#include "tests/shared/pilot/range.hpp"

namespace seeker {
namespace {

constexpr WeaponId deadly = 0;
constexpr WeaponId dart = 1;
constexpr WeaponId slug = 2;

/// Two that cannot miss, of which the first kills, and one that flies straight.
std::vector<Weapon> testWeapons() {
    Weapon homing{.muzzleVelocity = 400, .isGuided = true, .precision = 100, .directDamage = 1000};
    std::vector weapons{homing};
    homing.directDamage = 30;
    weapons.push_back(homing);
    weapons.push_back({.reloadTimeMs = 320});
    return weapons;
}

/// False if it has not come true within a minute of play.
template <class Condition>
bool stepUntil(Match& match, Condition isMet) {
    for (int tick = 0; tick < 60'000 / defaultTickMs; ++tick) {
        match.step();
        if (isMet()) return true;
    }
    return false;
}

bool stepUntilKill(Match& match) {
    return stepUntil(match, [&] { return !match.events().kills.empty(); });
}

Slot join(Match& match, const std::string& name) {
    return match.addPlayer(name).value_or(noSlot);
}

class Duel : public testing::Test {
protected:
    Duel() { match.step(); }

    void lockOn(Slot shooter, Slot target) {
        match.setInput(shooter, {.lock = target});
        ASSERT_TRUE(stepUntil(match, [&] { return match.status(shooter).isLocked(); }));
    }

    void shoot(Slot shooter, WeaponId weapon, Slot target) {
        match.orderLaunch({.shooter = shooter, .weapon = weapon, .target = target});
        match.step();
    }

    Match match{range::arenaOn("flat", testWeapons()), {.hasTurrets = false, .spawnShieldMs = 0}, makeMode};
    Slot ann = join(match, "Ann");
    Slot ben = join(match, "Ben");
};

TEST_F(Duel, AnInputMovesTheShipAndFiresInTheNextStep) {
    lockOn(ann, ben);
    const Input input{.turn = 9, .throttle = 1, .heightM = 50, .weapon = dart, .lock = ben, .fire = true};
    const Body predicted = stepShip(match.frame()[ann], input, match.arena().terrain, defaultTickMs);

    match.setInput(ann, input);
    match.step();

    EXPECT_EQ(match.frame()[ann], predicted);
    EXPECT_EQ(match.events().launches, (std::vector{Launch{match.tick(), ann, dart, ben, {}}}));
}

TEST_F(Duel, OneReloadTimerServesAllWeapons) {
    match.setInput(ann, {.weapon = slug, .fire = true});
    match.step();
    const Tick firstShot = match.tick();
    EXPECT_EQ(match.status(ann).reloadTicks, 10);

    match.setInput(ann, {.weapon = dart, .fire = true});
    ASSERT_TRUE(stepUntil(match, [&] { return !match.events().launches.empty(); }));

    EXPECT_EQ(match.tick(), firstShot + 10);
}

TEST_F(Duel, AWeaponThatCannotHomeTakesNoTarget) {
    lockOn(ann, ben);
    match.setInput(ann, {.weapon = slug, .lock = ben, .fire = true});
    match.step();

    EXPECT_TRUE(match.status(ann).isLocked());
    EXPECT_EQ(match.events().launches.at(0).target, noSlot);
}

TEST_F(Duel, UnknownWeaponsSlotsAndLocksAreIgnored) {
    match.setInput(ann,
                   {.turn = -128, .throttle = 99, .heightM = 255, .weapon = 3, .lock = 400, .fire = true});
    match.setInput(ben, {.lock = ben});
    match.setInput(77, {.fire = true});
    match.removePlayer(77);
    shoot(77, dart, ann);

    EXPECT_TRUE(match.events().launches.empty());
    EXPECT_EQ(match.status(ann), PilotStatus{.flares = flareStock});
    EXPECT_EQ(match.status(ben), PilotStatus{.flares = flareStock});
    EXPECT_EQ(match.roster().size(), 2);
}

TEST_F(Duel, ALockBreaksAtTheEndOfItsRange) {
    const auto gapM = [&] { return distance(match.frame()[ann].position(), match.frame()[ben].position()); };
    lockOn(ann, ben);

    ASSERT_TRUE(stepUntil(match, [&] { return !match.status(ann).isLocked(); }));

    EXPECT_NEAR(gapM(), lockRangeM + 2, 2);
}

TEST_F(Duel, DamageShowsInTheFrameAfterTheHit) {
    shoot(ann, dart, ben);
    ASSERT_TRUE(stepUntil(match, [&] { return !match.events().explosions.empty(); }));
    EXPECT_EQ(match.events().explosions[0].victim, ben);
    EXPECT_EQ(match.frame()[ben].health, fullHealth);

    match.step();

    EXPECT_EQ(match.frame()[ben].health, 70);
    EXPECT_EQ(match.projectiles().size(), 0);
}

TEST_F(Duel, AKillScoresOnceHoweverManyMissilesArrive) {
    const std::uint64_t version = match.rosterVersion();
    match.orderLaunch({.shooter = ann, .weapon = deadly, .target = ben});
    shoot(ann, deadly, ben);

    ASSERT_TRUE(stepUntilKill(match));

    EXPECT_EQ(match.events().explosions.size(), 2);
    EXPECT_EQ(match.events().kills.size(), 1);
    EXPECT_EQ(match.roster(), (std::vector<PlayerRecord>{{.slot = ann, .name = "Ann", .score = 1},
                                                         {.slot = ben, .name = "Ben", .deaths = 1}}));
    EXPECT_GT(match.rosterVersion(), version);
}

TEST_F(Duel, TheDeadLieStillAndThenRespawnAsANewLife) {
    shoot(ann, deadly, ben);
    ASSERT_TRUE(stepUntilKill(match));
    const Target firstLife{ben, match.frame()[ben].life};
    const int waitTicks = match.status(ben).respawnTicks;
    EXPECT_EQ(waitTicks, usualRespawnMs / defaultTickMs);
    match.setInput(ben, {.turn = fullTurn, .weapon = slug, .lock = ann, .fire = true});

    for (int tick = 1; tick < waitTicks; ++tick) {
        match.step();
        const Body& wreck = match.frame()[ben];
        ASSERT_TRUE(!wreck.isAlive() && coast(wreck, defaultTickMs) == wreck);
        ASSERT_TRUE(match.events().launches.empty() && !match.status(ben).isLocked());
    }
    match.step();

    EXPECT_EQ(match.frame()[ben].health, fullHealth);
    EXPECT_EQ(findBody(match.frame(), firstLife), nullptr);
    EXPECT_GT(distance(match.frame()[ann].position(), match.frame()[ben].position()), 400);
}

TEST_F(Duel, JoinsAndLeavesWaitForTheNextFrameAndTakeTheLowestSlot) {
    const Frame before = match.frame();

    match.removePlayer(ann);
    EXPECT_EQ(join(match, "Cat"), ann);
    EXPECT_EQ(join(match, "Dan"), 2);
    EXPECT_EQ(match.frame(), before);

    match.step();
    EXPECT_EQ(match.frame().size(), 3);
    EXPECT_NE(match.frame()[ann].life, before[ann].life);
}

TEST_F(Duel, AMissileFliesStraightOnWhenItsTargetsSlotIsReused) {
    const ProjectileId id = match.nextProjectileId();
    shoot(ann, deadly, ben);
    match.step();
    const Projectile before = match.projectiles().find(id).value_or(Projectile{});

    match.removePlayer(ben);
    ASSERT_EQ(join(match, "Cat"), ben);
    for (int tick = 0; tick < 10; ++tick) match.step();

    const Projectile after = match.projectiles().find(id).value_or(Projectile{});
    EXPECT_EQ(after.ageTicks, 11);
    EXPECT_EQ(after.velocity, before.velocity);
}

TEST_F(Duel, ANewcomerGetsNoCreditForTheLastOwnersMissile) {
    shoot(ann, deadly, ben);
    match.removePlayer(ann);
    ASSERT_EQ(join(match, "Cat"), ann);
    ASSERT_TRUE(stepUntilKill(match));
    EXPECT_EQ(match.events().kills[0].killer, noSlot);
    EXPECT_EQ(match.roster()[ann].score, 0);

    ASSERT_TRUE(stepUntil(match, [&] { return match.status(ben).respawnTicks == 0; }));
    shoot(ann, deadly, ben);
    ASSERT_TRUE(stepUntilKill(match));
    EXPECT_EQ(match.roster()[ann].score, 1);
}

TEST_F(Duel, BotsFillTheMatchUnderTheirOwnNamesAndLeaveThePlayersAlone) {
    match.setBotCount(1000);
    std::set<std::string> names;
    for (const PlayerRecord& record : match.roster()) names.insert(record.name);
    EXPECT_EQ(names.size(), maxShips);
    EXPECT_FALSE(match.addPlayer("Cat"));

    match.setBotCount(0);
    match.step();

    EXPECT_EQ(match.roster().size(), 2);
    EXPECT_EQ(std::ranges::count(match.frame(), BodyKind::Ship, &Body::kind), 2);
}

TEST(Damage, IsDirectOnTheVictimAndFallsToNothingAtTheRadius) {
    const Weapon weapon{.directDamage = 30, .radiusDamage = 40, .damageRadiusM = 20};
    Explosion explosion{.impact = Impact::Hit, .victim = 1, .point = {0, 0, 50}};

    EXPECT_EQ(damageTo(1, range::shipAt({4, 0, 50}), explosion, weapon), 30 + 32);
    EXPECT_EQ(damageTo(2, range::turretAt({0, 10, 50}), explosion, weapon), 20);
    EXPECT_EQ(damageTo(2, range::shipAt({0, 0, 70}), explosion, weapon), 0);
    explosion.impact = Impact::Dud;
    EXPECT_EQ(damageTo(1, range::shipAt({4, 0, 50}), explosion, weapon), 0);
}

TEST(Turrets, StandOnHighGround) {
    const Match match{range::arenaOn("hills"), {}, makeMode};
    const Terrain& terrain = match.arena().terrain;

    ASSERT_EQ(match.frame().size(), 5);
    for (const Body& turret : match.frame()) {
        const Vec3 at = turret.position();
        EXPECT_NEAR(at.z - terrain.heightAt(at.x, at.y), 7, 0.1);
        EXPECT_GT(at.z, terrain.minHeightM() + (terrain.maxHeightM() - terrain.minHeightM()) / 3);
    }
}

TEST(Turrets, FireAlongTheirBarrelAtAShipThatComesNear) {
    Match match{range::arenaOn("flat"), {}, makeMode};
    const Slot ann = join(match, "Ann");

    ASSERT_TRUE(stepUntil(match, [&] { return !match.events().launches.empty(); }));

    const Launch launch = match.events().launches[0];
    EXPECT_EQ(launch.target, ann);
    EXPECT_EQ(match.frame()[launch.shooter].kind, BodyKind::Turret);
    EXPECT_EQ(launch.aim.value_or(Aim{}).heading, match.frame()[launch.shooter].heading);
}

TEST(Turrets, AreRebuiltWhereTheyFellAndScoreNothing) {
    Match match{range::arenaOn("flat", {{}, testWeapons()[dart]}), {}, makeMode};
    const Body asBuilt = match.frame()[0];
    const Slot ann = join(match, "Ann");
    for (int shot = 0; shot < 4; ++shot) match.orderLaunch({.shooter = ann, .weapon = 1, .target = 0});
    ASSERT_TRUE(stepUntilKill(match));
    const Tick fellAt = match.tick();
    EXPECT_EQ(match.events().kills[0].victim, 0);
    EXPECT_EQ(match.roster()[0].score, 0);

    ASSERT_TRUE(stepUntil(match, [&] { return match.frame()[0].isAlive(); }));

    EXPECT_EQ(match.tick() - fellAt, turretRebuildMs / defaultTickMs);
    EXPECT_EQ(match.frame()[0].position(), asBuilt.position());
    EXPECT_NE(match.frame()[0].life, asBuilt.life);
}

TEST(Spawns, StayOnMapsOfAnyShapeAndAboveTheirGround) {
    for (const TerrainShape shape : {TerrainShape{2, 2, 0.01F, 0.1F}, TerrainShape{3, 400, 20, 0.1F},
                                     TerrainShape{300, 40, 1000, 0.1F}}) {
        const Terrain terrain{shape,
                              std::vector<std::uint16_t>(std::size_t{1} * shape.columns * shape.rows, 9000)};
        const Match match{
            std::make_shared<Arena>("odd", terrain, builtInWeapons(), defaultTickMs), {.bots = 20}, makeMode};

        ASSERT_GT(match.frame().size(), 20);
        for (const Body& body : match.frame()) {
            const Vec3 at = body.position();
            EXPECT_TRUE(at.x >= 0 && at.x <= terrain.widthM() && at.y >= 0 && at.y <= terrain.depthM());
            EXPECT_GT(at.z, 900 + bodyRadiusM);
        }
    }
}

TEST(Swarm, GrowsEvenlyOverOneLifetimeAndThenHoldsItsSizeWithoutHarm) {
    Match match{range::arenaOn("flat"), {.bots = 15, .swarm = 300}, makeMode};
    const Slot ann = join(match, "Ann");
    match.setInput(ann, {.weapon = range::mortar, .fire = true});
    const int lifetimeTicks = match.arena().rules[0].lifetimeTicks;

    std::size_t explosions = 0;
    for (int tick = 1; tick < 3 * lifetimeTicks; ++tick) {
        match.step();
        ASSERT_EQ(match.projectiles().size(), 300 * std::min(tick, lifetimeTicks) / lifetimeTicks);
        ASSERT_EQ(match.isRamping(), tick < lifetimeTicks);
        for (const Launch& launch : match.events().launches) {
            ASSERT_TRUE(launch.weapon == 0 && launch.target < 16 && launch.target != launch.shooter &&
                        !launch.aim);
        }
        explosions += match.events().explosions.size();
    }

    EXPECT_GT(explosions, 0);
    EXPECT_EQ(match.frame().size(), 16);
    EXPECT_EQ(std::ranges::count(match.frame(), fullHealth, &Body::health), 16);
}

TEST(Swarm, WaitsForAShipAndHasNoTargetUntilThereAreTwo) {
    Match match{range::arenaOn("flat"), {.swarm = 1000}, makeMode};
    for (int tick = 0; tick < 500; ++tick) match.step();
    EXPECT_EQ(match.projectiles().size(), 0);

    join(match, "Ann");
    match.step();

    EXPECT_EQ(match.projectiles().size(), 1000 / match.arena().rules[0].lifetimeTicks);
    EXPECT_EQ(match.events().launches.at(0).target, noSlot);
}

}  // namespace
}  // namespace seeker

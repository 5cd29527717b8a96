#include "server/match/bases.hpp"
#include "shared/pilot/lock.hpp"
#include "tests/server/modes/sortie.hpp"

namespace seeker {
namespace {

class Flags : public testing::Test {
protected:
    [[nodiscard]] const TeamFlag& blues() const { return game.props().flags.at(0); }
    [[nodiscard]] const TeamFlag& oranges() const { return game.props().flags.at(1); }

    /// Blue takes Orange's flag and flies a little way off with it, while Orange waits in a corner.
    void blueTakesTheFlag() {
        game.send(orange, {200, 200, 0});
        game.send(blue, oranges().base);
        ASSERT_TRUE(game.runUntilNext(Feat::Kind::FlagTaken));
        game.send(blue, blues().base);
        game.run(5);
    }

    Sortie game{{.hasTurrets = false, .mode = GameMode::CaptureTheFlag, .scoreLimit = 2, .spawnShieldMs = 0}};
    Slot blue = game.join(Team::Blue);
    Slot orange = game.join(Team::Orange);
};

TEST_F(Flags, CapturesWinAndKillsDoNot) {
    game.shootDown(blue, orange);
    EXPECT_EQ(game.standing().teamScores, (std::array{0, 0}));

    for (int capture = 1; capture <= 2; ++capture) {
        EXPECT_FALSE(game.standing().isOver);
        blueTakesTheFlag();
        EXPECT_EQ(oranges().carrier, blue);
        ASSERT_TRUE(game.runUntilNext(Feat::Kind::Capture));
        EXPECT_EQ(game.standing().teamScores, (std::array{capture, 0}));
        EXPECT_TRUE(oranges().isHome());
    }
    EXPECT_EQ(game.standing().winningTeam, Team::Blue);
    EXPECT_EQ(game.scoreOf(blue), 11);
}

TEST(HalfTime, ShipsFlagsAndTurretsChangeEndsOnceAndNotDuringARun) {
    Sortie game{{.mode = GameMode::CaptureTheFlag, .timeLimitS = 120, .spawnShieldMs = 0},
                range::arenaOn("flat", {{.name = "dud", .lifetimeMs = 32}})};
    const Slot blue = game.join(Team::Blue);
    const std::vector<TeamFlag> before = game.props().flags;
    game.send(blue, before[1].base);
    EXPECT_FALSE(game.runUntilNext(Feat::Kind::HalfTime, 65));
    game.send(blue, before[0].base);
    ASSERT_TRUE(game.runUntilNext(Feat::Kind::HalfTime, 30));
    EXPECT_EQ(game.standing().teamScores, (std::array{1, 0}));

    game.advance();
    EXPECT_EQ(game.props().flags[0].position, before[1].base);
    EXPECT_EQ(game.props().flags[1].position, before[0].base);
    EXPECT_EQ(std::ranges::count_if(game.frame(), &Body::isAlive), 3);
    for (const Body& body : game.frame()) {
        if (!body.isAlive()) continue;
        EXPECT_LT(levelDistance(body.position(), before[body.team == Team::Blue ? 1 : 0].base), 450);
    }
    game.send(blue, before[1].base);
    EXPECT_FALSE(game.runUntilNext(Feat::Kind::HalfTime));
}

TEST_F(Flags, ACarrierTakesAQuarterOfTheDamageUntilTheirOwnIsTakenToo) {
    const auto healthAfterAHit = [&] {
        const int before = game.frame()[blue].health;
        game.orderLaunch({.shooter = orange, .target = blue});
        EXPECT_TRUE(game.runUntil([&] { return game.frame()[blue].health != before; }, 3));
        return game.frame()[blue].health;
    };
    blueTakesTheFlag();
    game.send(blue, {1000, 1000, 0});
    EXPECT_EQ(healthAfterAHit(), 75);

    game.send(orange, blues().base);
    ASSERT_TRUE(game.runUntilNext(Feat::Kind::FlagTaken));
    EXPECT_EQ(healthAfterAHit(), 0);
}

TEST_F(Flags, NobodyScoresWhileTheirOwnIsAway) {
    game.send(blue, oranges().base);
    game.send(orange, blues().base);
    ASSERT_TRUE(game.runUntil([&] { return game.count(Feat::Kind::FlagTaken) == 2; }));
    game.send(blue, blues().base);
    game.send(orange, oranges().base);
    EXPECT_FALSE(game.runUntilNext(Feat::Kind::Capture));

    game.shootDown(blue, orange);
    game.send(orange, {200, 200, 0});
    ASSERT_TRUE(game.runUntilNext(Feat::Kind::Capture));
    EXPECT_EQ(game.standing().teamScores, (std::array{1, 0}));
}

TEST_F(Flags, ADroppedOneLiesWhereItFellAndGoesHomeByTouchOrInTwentySeconds) {
    blueTakesTheFlag();
    game.shootDown(orange, blue);
    game.send(blue, {1800, 1800, 0});
    EXPECT_LT(levelDistance(oranges().position, game.frame()[blue].position()), 5);
    EXPECT_FALSE(game.runUntilNext(Feat::Kind::FlagReturned, 19));
    EXPECT_TRUE(game.runUntilNext(Feat::Kind::FlagReturned, 2));
    EXPECT_EQ(game.feats.back().actor, noSlot);

    blueTakesTheFlag();
    game.shootDown(orange, blue);
    game.send(blue, {200, 1800, 0});
    game.send(orange, oranges().position);
    ASSERT_TRUE(game.runUntilNext(Feat::Kind::FlagReturned));
    EXPECT_EQ(game.feats.back().actor, orange);
    EXPECT_TRUE(oranges().isHome());
}

TEST_F(Flags, ACarrierWhoLeavesOrChangesSidesDropsIt) {
    blueTakesTheFlag();
    const Vec3 there = game.frame()[blue].position();
    game.movePlayer(blue, Team::Orange);
    game.advance();
    EXPECT_EQ(oranges().carrier, noSlot);
    EXPECT_LT(levelDistance(oranges().position, there), 5);

    game.movePlayer(blue, Team::Blue);
    game.send(blue, oranges().position);
    ASSERT_TRUE(game.runUntil([&] { return oranges().carrier == blue || oranges().isHome(); }));
    if (oranges().isHome()) blueTakesTheFlag();
    game.removePlayer(blue);
    EXPECT_EQ(game.join(Team::Blue), blue);
    EXPECT_EQ(oranges().carrier, noSlot);
    EXPECT_FALSE(game.frame()[blue].isCarrying);
}

TEST(Carrier, IsLowAndCanBeLockedThroughTheGround) {
    const auto arena = range::arenaOn("divide");
    const Terrain& terrain = arena->terrain;
    const auto shipAt = [&](float x, Team team) {
        Body ship{.kind = BodyKind::Ship, .team = team, .health = fullHealth};
        ship.setPosition({x, 1300, terrain.heightAt(x, 1300) + 20});
        return ship;
    };
    for (const bool isCarrying : {false, true}) {
        Frame frame{shipAt(750, Team::Blue), shipAt(1300, Team::Orange)};
        frame[1].isCarrying = isCarrying;
        Lock lock;
        for (int tick = 0; tick < 30; ++tick) lock.step(*arena, frame, 0, 1);
        EXPECT_EQ(lock.homingTarget(frame), isCarrying ? 1 : noSlot);

        const Terrain flat = loadMap({"flat"});
        Body ship = frame[1];
        for (int tick = 0; tick < 150; ++tick)
            ship = stepShip(ship, {.throttle = 1, .heightM = maxShipHeightM}, flat, 32);
        EXPECT_EQ(ship.position().z, isCarrying ? maxCarrierHeightM : maxShipHeightM);
    }
}

TEST(Bases, OnASlopeTheyLieAcrossItAndOnAStripAlongIt) {
    const auto sloping = [](int columns, int rows) {
        std::vector<std::uint16_t> samples;
        samples.reserve(static_cast<std::size_t>(columns) * rows);
        for (int sample = 0; sample < columns * rows; ++sample) samples.push_back(sample % columns * 60);
        return Terrain{{.columns = columns, .rows = rows}, samples};
    };
    const auto [south, north] = findFairBases(sloping(1001, 1001));
    EXPECT_LT(std::abs(south.z - north.z), 4);
    EXPECT_GT(levelDistance(south, north), 1000);

    const auto [west, east] = findFairBases(sloping(1001, 21));
    EXPECT_GT(east.x - west.x, 1000);
}

TEST(Modes, AllArePlayedOnMapsOfAnySize) {
    for (const auto& [side, cellM] : {std::pair{2, 0.01F}, {3, 20.F}, {65, 1000.F}}) {
        const Terrain terrain{{.columns = side, .rows = side, .cellM = cellM},
                              std::vector<std::uint16_t>(static_cast<std::size_t>(side) * side)};
        for (const GameMode mode : {GameMode::CaptureTheFlag, GameMode::Storm}) {
            Sortie game{{.bots = 6, .mode = mode, .hasPickups = true},
                        std::make_shared<const Arena>("odd", terrain, builtInWeapons(), defaultTickMs)};
            EXPECT_TRUE(game.runUntilNext(
                mode == GameMode::Storm ? Feat::Kind::WaveBegun : Feat::Kind::FlagTaken, 200))
                << side << " samples, " << factsOf(mode).name;
        }
    }
}

}  // namespace
}  // namespace seeker

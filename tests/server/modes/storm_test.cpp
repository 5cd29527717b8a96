#include <set>

#include "tests/server/modes/sortie.hpp"

namespace seeker {
namespace {

using WavePhase = Wave::Phase;

const Wave& waveOf(const Match& match) {
    return match.props().wave.value();
}

std::vector<Slot> launchersOf(const Match& match) {
    std::vector<Slot> slots;
    for (std::size_t slot = 0; slot < match.frame().size(); ++slot) {
        if (match.frame()[slot].kind == BodyKind::Turret) slots.push_back(static_cast<Slot>(slot));
    }
    return slots;
}

MatchRules stormFrom(int wave, int spawnShieldMs = 0) {
    return {.mode = GameMode::Storm, .firstWave = wave, .spawnShieldMs = spawnShieldMs};
}

TEST(Storm, AWaveIsWarnedOfFiresWhatItSaidAndEndsWithItsLastLauncher) {
    MatchRules rules = stormFrom(1, 60'000);
    rules.scoreLimit = 1;
    Sortie game{rules};
    const Slot pilot = game.join();
    ASSERT_TRUE(game.runUntilNext(Feat::Kind::WaveWarned));
    const Tick warnedTick = game.tick();
    ASSERT_TRUE(game.runUntil([&] { return game.projectiles().size() > 0; }));
    EXPECT_GE((game.tick() - warnedTick) * defaultTickMs, 8000);
    for (const Slot launcher : launchersOf(game)) EXPECT_TRUE(game.frame()[launcher].isShielded);
    game.run(13);
    EXPECT_EQ(game.nextProjectileId(), waveOf(game).missiles);

    const std::vector<Slot> launchers = launchersOf(game);
    for (const Slot launcher : launchers) {
        EXPECT_EQ(waveOf(game).phase, WavePhase::Strike);
        game.shootDown(pilot, launcher);
    }
    EXPECT_EQ(game.scoreOf(pilot), std::ssize(launchers));
    EXPECT_EQ(game.standing().scoreOf(Team::Blue), 1);
    EXPECT_EQ(game.standing().winningTeam, Team::Blue);
}

TEST(Storm, WavesDifferInKindAndGrowWithTheirNumberAndThePilots) {
    const auto warned = [](int wave, int pilots) {
        MatchRules rules = stormFrom(wave);
        rules.bots = pilots;
        Sortie game{rules};
        EXPECT_TRUE(game.runUntilNext(Feat::Kind::WaveWarned));
        return waveOf(game);
    };
    std::set<std::vector<WeaponId>> mixes;
    for (int wave = 1; wave <= 10; ++wave) mixes.insert(warned(wave, 4).weapons);
    EXPECT_EQ(mixes.size(), 10U);
    EXPECT_LE(warned(1, 1).missiles, 6);
    EXPECT_GT(warned(3, 8).missiles, 2 * warned(3, 2).missiles);
    EXPECT_GT(warned(7, 4).missiles, 1000);
    EXPECT_EQ(warned(100, 255).missiles, 5000);
}

TEST(Storm, ItWinsWhenAllAreDownAndWaitsWhileNobodyIsThere) {
    Sortie game{stormFrom(12)};
    EXPECT_FALSE(game.runUntilNext(Feat::Kind::WaveWarned, 30));

    game.join();
    ASSERT_TRUE(game.runUntil([&] { return game.standing().isOver; }));
    EXPECT_EQ(game.standing().winningTeam, Team::Orange);
    EXPECT_EQ(waveOf(game).number, 12);
}

TEST(Storm, AFriendRescuesOneWhoIsDownAndRepairsOneWhoIsNear) {
    Sortie game{stormFrom(1)};
    const Slot victim = game.join();
    const Slot rescuer = game.join();
    game.send(victim, {1000, 1000, 0});
    game.send(rescuer, {1000, 700, 0});
    ASSERT_TRUE(game.runUntilNext(Feat::Kind::WaveWarned));
    game.advance();
    game.shootDown(launchersOf(game).at(0), victim);
    ASSERT_EQ(game.props().beacons.size(), 1U);

    const Vec3 beacon = game.props().beacons[0].position;
    game.send(rescuer, beacon);
    game.send(victim, beacon);
    ASSERT_TRUE(game.runUntilNext(Feat::Kind::Rescue, 15));
    game.advance();
    EXPECT_TRUE(game.props().beacons.empty());
    EXPECT_NEAR(game.frame()[victim].health, 50, 1);
    EXPECT_TRUE(game.runUntil([&] { return game.frame()[victim].health > 55; }, 5));
}

TEST(Storm, ShipsCannotFireItsWeaponsAndAFullListOfWeaponsLeavesItPlayable) {
    Sortie game{stormFrom(1)};
    game.setInput(game.join(), {.weapon = 1, .fire = true});
    game.run(1);
    EXPECT_EQ(game.nextProjectileId(), 0U);

    Sortie crowded{stormFrom(10),
                   range::arenaOn("flat", std::vector<Weapon>(maxWeapons, builtInWeapons()[0]))};
    crowded.join();
    EXPECT_EQ(crowded.arena().rules.size(), maxWeapons);
    EXPECT_TRUE(crowded.runUntil([&] { return crowded.projectiles().size() > 0; }));
}

}  // namespace
}  // namespace seeker

#include <gmock/gmock.h>

#include "shared/maps/maps.hpp"
#include "tests/shared/recording/tape.hpp"

namespace seeker {
namespace {

std::map<Tick, std::uint64_t> playedHashes(const Recording& recording) {
    std::map<Tick, std::uint64_t> hashes;
    Playhead playhead{recording};
    while (playhead.step()) hashes[playhead.moment().tick] = hashOf(playhead.view());
    EXPECT_EQ(playhead.firstDifference(), std::nullopt);
    return hashes;
}

class RecordedMode : public testing::TestWithParam<GameMode> {};

TEST_P(RecordedMode, PlaysBackAsItWasOnEveryTick) {
    const Tape tape{
        {.bots = 8, .botSkill = BotSkill::Hard, .mode = GetParam(), .hasPickups = true, .firstWave = 4},
        1200};
    const Recording recording = recordingOf(tape.bytes());

    EXPECT_EQ(playedHashes(recording), tape.hashes);
    EXPECT_TRUE(recording.survey().isComplete());
    EXPECT_EQ(recording.flaw(), "");
    EXPECT_EQ(recording.survey().players.size(), 8U);
    EXPECT_EQ(recording.header().facts.mode, GetParam());
}

INSTANTIATE_TEST_SUITE_P(Recordings, RecordedMode,
                         testing::Values(GameMode::FreeForAll, GameMode::Teams, GameMode::CaptureTheFlag,
                                         GameMode::Storm));

TEST(Recordings, HoldWhatAReplayCannotDerive) {
    const Tape fight{{.bots = 12, .botSkill = BotSkill::Hard}, 1000};
    const Tape mortars{{.bots = 60, .swarm = 1500, .swarmWeapon = builtInWeapon("mortar")}, 300};

    EXPECT_GT(fight.lures, 0U);
    EXPECT_GT(mortars.bodyBounces, 0U);
    EXPECT_EQ(playedHashes(recordingOf(fight.bytes())), fight.hashes);
    EXPECT_EQ(playedHashes(recordingOf(mortars.bytes())), mortars.hashes);
}

TEST(Recordings, OutlastTheWrapOfIdsAndLives) {
    const Tape tape{
        {.bots = 8, .firstTick = Tick{1} << 40, .firstProjectileId = 0xFFFFFFF0, .firstLife = 0xFFFF}, 700};

    EXPECT_EQ(playedHashes(recordingOf(tape.bytes())), tape.hashes);
}

TEST(Recordings, KeepTheMapAndTheWeaponsToTheBit) {
    const std::shared_ptr<const Arena> arena = armedFor({.mode = GameMode::Storm}, tapeArena());
    const Recording recording = recordingOf(Tape{{.mode = GameMode::Storm}, 1}.bytes());
    const Arena& read = *recording.arena();

    EXPECT_EQ(read.terrain.shape(), arena->terrain.shape());
    EXPECT_TRUE(std::ranges::equal(read.terrain.samples(), arena->terrain.samples()));
    EXPECT_TRUE(std::ranges::equal(read.rules, arena->rules, {}, &FlightRules::weapon, &FlightRules::weapon));
    EXPECT_EQ(read.shipWeaponCount, arena->shipWeaponCount);
}

TEST(RecordingSize, AFightOf16ShipsTakesAtMost100kBAMinute) {
    const auto hills = std::make_shared<const Arena>("hills", loadMap({}), builtInWeapons(), defaultTickMs);
    const Tape tape{{.bots = 16}, 60'000 / defaultTickMs, hills};

    EXPECT_LE(tape.bytes().size() - tape.opening.size(), 100'000U);
}

/// Plays it through once, and then seeks to and fro.
void expectSeekingEqualsPlaying(const Recording& recording, std::uint64_t seed) {
    std::map<Tick, std::pair<std::uint64_t, Moment>> played;
    for (Playhead playhead{recording}; playhead.step();)
        played[playhead.moment().tick] = {hashOf(playhead.view()), playhead.moment()};

    Playhead playhead{recording};
    Random random{seed};
    const TickSpan span = recording.survey().span;
    for (int seek = 0; seek < 25; ++seek) {
        const Tick wanted = span.first - 20 + random.below(static_cast<std::uint32_t>(span.count()) + 40);
        const auto expected = played.lower_bound(std::min(wanted, span.last));
        playhead.seek(wanted);
        ASSERT_EQ(playhead.moment().tick, expected->first) << "seeking " << wanted;
        ASSERT_EQ(hashOf(playhead.view()), expected->second.first) << "seeking " << wanted;
        ASSERT_TRUE(playhead.moment() == expected->second.second) << "seeking " << wanted;
    }
    EXPECT_EQ(playhead.firstDifference(), std::nullopt);
}

TEST(Seeking, GivesTheSameStateAsPlayingUpToThere) {
    for (std::uint64_t seed = 1; seed <= 4; ++seed) {
        const auto mode = static_cast<GameMode>(seed % modeFacts.size());
        const Tape tape{{.bots = 6, .mode = mode, .hasPickups = true, .firstWave = 6, .seed = seed}, 900};
        expectSeekingEqualsPlaying(recordingOf(tape.bytes()), seed);
    }
}

TEST(Seeking, UnderASwarmReplaysTheLaunchesOfOneLifetime) {
    const Recording recording = recordingOf(Tape{{.bots = 4, .swarm = 400}, 1000}.bytes());

    EXPECT_GT(recording.survey().keys.items().back().reachTicks, 0U);
    expectSeekingEqualsPlaying(recording, 1);
}

TEST(Seeking, PastDamageLandsWherePlayingDoes) {
    Tape tape{{.bots = 6}, 1000};
    tape.loseChunkOf(230);

    expectSeekingEqualsPlaying(recordingOf(tape.bytes()), 1);
}

TEST(Seeking, BringsBackTheChatOfThatMoment) {
    const Recording recording = recordingOf(Tape{{.bots = 2}, 1200}.bytes());
    Playhead playhead{recording};

    playhead.seek(1000);
    ASSERT_EQ(playhead.moment().chat.size(), 3U);
    EXPECT_EQ(playhead.moment().chat.back(), (SpokenLine{936, {"Zoë", Team::Blue, "at 936"}}));
    playhead.seek(155);
    EXPECT_THAT(playhead.moment().chat, testing::IsEmpty());
}

TEST(Survey, AListStaysSmallAndEvenHoweverManyItemsCome) {
    ThinnedList<Highlight> list;
    for (Tick tick = 0; tick < 2'700'000; tick += 30) list.add({tick});

    EXPECT_LE(list.items().size(), list.maxItems);
    EXPECT_GE(list.items().size(), list.maxItems / 2);
    EXPECT_EQ(list.items().front().tick, 0);
    EXPECT_GT(list.items().back().tick, 2'690'000);
}

}  // namespace
}  // namespace seeker

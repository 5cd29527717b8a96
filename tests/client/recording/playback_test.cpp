#include "client/recording/playback.hpp"

#include <gmock/gmock.h>

#include "tests/shared/recording/tape.hpp"

namespace seeker {
namespace {

class PlaybackTest : public testing::Test {
protected:
    void playFor(float seconds) {
        for (int frame = 0; frame < static_cast<int>(seconds * 50); ++frame) playback.advance(0.02F);
    }

    /// Paused on a whole tick, the scene has each thing where the match had it.
    void expectTrueScene() {
        Playhead truth{recording};
        truth.seek(playback.moment().tick);
        const Scene& scene = playback.buildScene({});
        std::size_t flying = 0;
        for (const ProjectileGroup& group : truth.view().projectiles.groups())
            flying += group.size() - std::ranges::count(group.ageTicks, 0);
        EXPECT_GT(flying, 0U);
        ASSERT_EQ(scene.projectiles.size(), flying);
        for (const SceneProjectile& shot : scene.projectiles) {
            const Projectile real =
                truth.view().projectiles.find(static_cast<ProjectileId>(shot.key)).value();
            EXPECT_LT(distance(shot.position, real.position), 0.001F);
        }
        for (const SceneBody& body : scene.bodies)
            EXPECT_EQ(body.position, truth.view().frame[body.slot].position());
    }

    const Recording recording = recordingOf(Tape{{.bots = 12, .botSkill = BotSkill::Hard}, 1001}.bytes());
    Playback playback{recording};
};

TEST_F(PlaybackTest, PlaysAtItsSpeedAndShowsTheMatchAsItWas) {
    playFor(8);
    EXPECT_NEAR(playback.second(), 8, 0.001);
    playback.changeSpeed(2);
    playFor(3);
    EXPECT_NEAR(playback.second(), 20, 0.001);
    playback.changeSpeed(-99);
    playFor(8);
    EXPECT_NEAR(playback.second(), 21, 0.001);

    playback.stepTicks(1);
    expectTrueScene();
    const Playback::Passage passage = playback.takePassage();
    EXPECT_NEAR(passage.seconds, playback.second(), 0.01);
    EXPECT_EQ(passage.chat.size(), 4U);
    EXPECT_THAT(passage.kills, testing::Not(testing::IsEmpty()));
}

TEST_F(PlaybackTest, StepsATickEitherWayAndStaysPaused) {
    playback.seekToSecond(16);
    const Tick tick = playback.moment().tick;

    playback.stepTicks(-1);
    playFor(1);
    EXPECT_EQ(playback.moment().tick, tick - 1);
    expectTrueScene();
    playback.stepTicks(2);
    EXPECT_EQ(playback.moment().tick, tick + 1);
    expectTrueScene();
}

TEST_F(PlaybackTest, AfterASeekNothingOfTheWayThereIsSeenOrHeard) {
    playFor(10);
    for (const double second : {30.0, 12.0, 12.5}) {
        playback.seekToSecond(second);

        const Playback::Passage passage = playback.takePassage();
        EXPECT_TRUE(passage.hasJumped);
        EXPECT_TRUE(passage.kills.empty() && passage.chat.empty() && passage.feats.empty());
        EXPECT_THAT(playback.buildScene({}).effects, testing::IsEmpty());
        EXPECT_NEAR(playback.second(), second, 0.017);
        expectTrueScene();
    }
}

TEST_F(PlaybackTest, PausesAtTheEndAndThenStartsOver) {
    playback.seekToSecond(1e300);
    playFor(1);
    EXPECT_TRUE(playback.isPaused());
    EXPECT_EQ(playback.second(), 32);

    playback.setPaused(false);
    EXPECT_EQ(playback.second(), 0);
    playback.stepTicks(-1);
    EXPECT_EQ(playback.second(), 0);
}

TEST(Playback, CutsAcrossAGap) {
    Tape tape{{.bots = 4}, 400};
    tape.loseChunkOf(30);
    const Recording recording = recordingOf(tape.bytes());
    Playback playback{recording};
    std::ignore = playback.takePassage();

    for (int frame = 0; frame < 50; ++frame) playback.advance(0.02F);

    EXPECT_TRUE(playback.takePassage().hasJumped);
    EXPECT_NEAR(playback.second(), 3.4, 0.1);
}

TEST(Playback, StepsBackAcrossAGap) {
    Tape tape{{.bots = 4}, 400};
    tape.loseChunkOf(30);
    const Recording recording = recordingOf(tape.bytes());
    Playback playback{recording};
    playback.seekToSecond(1.5);
    const Tick afterGap = playback.moment().tick;

    playback.stepTicks(-1);
    EXPECT_LT(playback.moment().tick, 30);
    playback.stepTicks(1);
    EXPECT_EQ(playback.moment().tick, afterGap);
}

TEST(Timeline, KeepsEveryKillOfOneTick) {
    ThinnedList<Highlight> kills;
    for (const Slot victim : {1, 2}) kills.add({.tick = 7, .victim = victim});
    EXPECT_EQ(kills.items().size(), 2U);
}

}  // namespace
}  // namespace seeker

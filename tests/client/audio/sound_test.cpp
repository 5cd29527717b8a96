#include "client/audio/sound.hpp"

#include <gtest/gtest.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <set>
#include <thread>

#include "tests/client/view/test_arena.hpp"

namespace seeker {
namespace {

using Kind = SceneEffect::Kind;

TEST(Synth, EverySoundIsAudibleUnclippedAndItsOwn) {
    std::set<std::vector<std::int16_t>> sounds;
    for (std::size_t index = 0; index < cueCount; ++index) {
        const std::vector<std::int16_t> samples = synthesise(static_cast<Cue>(index));
        const auto extremes = std::ranges::minmax(samples);
        EXPECT_GT(std::min<int>(-extremes.min, extremes.max), 2000) << index;
        EXPECT_LT(std::max<int>(-extremes.min, extremes.max), 30000) << index;
        EXPECT_EQ(samples, synthesise(static_cast<Cue>(index))) << index;
        sounds.insert(samples);
    }
    EXPECT_EQ(sounds.size(), cueCount);
}

TEST(Synth, NoSoundClicksAtItsEnds) {
    for (std::size_t index = 0; index < cueCount; ++index) {
        const std::vector<std::int16_t> samples = synthesise(static_cast<Cue>(index));
        if (static_cast<Cue>(index) == Cue::Engine) {
            EXPECT_NEAR(samples[0] - samples.back(), samples[1] - samples[0], 3);
        } else {
            EXPECT_EQ(samples.front(), 0) << index;
            EXPECT_NEAR(samples.back(), 0, 3) << index;
        }
    }
}

class Hearing : public testing::Test {
protected:
    std::vector<Play> frame(float seconds = 0.02F) {
        const std::span<const Play> plays = director_.direct(scene_, arena_, {}, seconds);
        scene_.effects.clear();
        return {plays.begin(), plays.end()};
    }
    int count(Cue cue, int frames = 1) {
        std::ptrdiff_t total = 0;
        for (int each = 0; each < frames; ++each) total += std::ranges::count(frame(), cue, &Play::cue);
        return static_cast<int>(total);
    }

    Arena arena_ = makeLevelArena(2);
    Scene scene_{.ownSlot = 0, .ownShip = SceneBody{.slot = 0, .health = 100}};
    SoundDirector director_;
};

TEST_F(Hearing, SoundsComeFromTheirSideAndFadeWithDistance) {
    scene_.effects = {{.position = {400, 0, 0}}, {.position = {-100, 0, 0}}, {.position = {0, earshotM, 0}}};
    const std::vector<Play> plays = frame();
    ASSERT_EQ(plays.size(), 2);
    EXPECT_LT(plays[0].pan, 0);
    EXPECT_GT(plays[1].pan, 0);
    EXPECT_GT(plays[0].gain, 2 * plays[1].gain);
    EXPECT_NE(plays[0].voice, plays[1].voice);
}

TEST_F(Hearing, ALaunchSoundsLikeItsWeaponsFamily) {
    arena_.rules[1].weapon.isHeatSeeking = true;
    scene_.effects = {{.kind = Kind::Launch, .weapon = 1}};
    EXPECT_EQ(count(Cue::LaunchHeatSeeker), 1);
    scene_.effects = {{.kind = Kind::Launch, .weapon = 0}};
    EXPECT_EQ(count(Cue::LaunchBolt), 1);
}

TEST_F(Hearing, ABarrageFillsThePoolButYieldsToWhatIsNearAndToTheCockpit) {
    std::size_t started = 0;
    for (int each = 0; each < 10; ++each) {
        scene_.effects.assign(10000, {.position = {500, 0, 0}});
        const std::size_t plays = frame(0.001F).size();
        EXPECT_LE(plays, maxWorldStartsPerFrame);
        started += plays;
    }
    EXPECT_EQ(started, voiceCount);

    scene_.effects.assign(10000, {.position = {500, 0, 0}});
    scene_.effects.push_back({.kind = Kind::Bounce});
    director_.cue(Cue::Chat);
    const std::vector<Play> plays = frame(0.001F);
    ASSERT_EQ(plays.size(), 2);
    EXPECT_EQ(plays[0].cue, Cue::Chat);
    EXPECT_EQ(plays[1].cue, Cue::Bounce);
}

TEST_F(Hearing, APoolFullOfExplosionsIsOnlyAFewTimesAsLoudAsOne) {
    float totalGain = 0;
    for (int each = 0; each < 10; ++each) {
        scene_.effects.assign(10, {});
        for (const Play& play : frame(0.001F)) totalGain += play.gain;
    }
    EXPECT_NEAR(totalGain, 5, 1);
}

TEST_F(Hearing, OnlyThePlayersOwnHitsAreConfirmed) {
    scene_.effects = {{.shooter = 1, .victim = 2}, {.shooter = 0}};
    EXPECT_EQ(count(Cue::HitGiven), 0);
    scene_.effects = {{.shooter = 0, .victim = 2}};
    EXPECT_EQ(count(Cue::HitGiven), 1);
    scene_.ownShip->health = 60;
    EXPECT_EQ(count(Cue::HitTaken, 3), 1);
}

TEST_F(Hearing, AFlareSoundsOnceAndHittingItIsNoHit) {
    scene_.bodies = {{.slot = 5, .kind = BodyKind::Flare}};
    EXPECT_EQ(count(Cue::Flare, 3), 1);
    scene_.bodies.clear();
    scene_.effects = {{.shooter = 0, .victim = 5}};
    EXPECT_EQ(count(Cue::HitGiven), 0);
}

TEST_F(Hearing, ALockTicksAsItBuildsAndChimesOnce) {
    scene_.status.lock = 3;
    int steps = 0;
    for (; scene_.status.lockProgress < fullLock; ++scene_.status.lockProgress)
        steps += count(Cue::LockStep, 2);
    EXPECT_EQ(steps, 4);
    EXPECT_EQ(count(Cue::Locked, 5), 1);
}

TEST_F(Hearing, TheWarningQuickensAsTheMissileNearsAndComesFromItsSide) {
    scene_.projectiles = {{.position = {10, 0, 0}}};
    EXPECT_EQ(count(Cue::Incoming, 100), 0);
    scene_.projectiles.push_back({.position = {-600, 0, 0}, .chasesOwnShip = true});
    EXPECT_LT(frame().at(0).pan, -0.5F);
    const int far = count(Cue::Incoming, 100);
    scene_.projectiles.back().position.x = -50;
    EXPECT_GT(far, 0);
    EXPECT_GT(count(Cue::Incoming, 100), 4 * far);
}

TEST_F(Hearing, TheEngineRisesWithSpeedAndDiesWithTheShip) {
    scene_.ownShip->velocity = {shipBrakeMps, 0, 0};
    frame(1);
    const EngineHum slow = director_.engine();
    scene_.ownShip->velocity = {shipBoostMps, 0, 0};
    frame(1);
    EXPECT_GT(director_.engine().pitch, slow.pitch);
    EXPECT_GT(director_.engine().gain, slow.gain);
    scene_.ownShip.reset();
    frame(1);
    EXPECT_EQ(director_.engine().gain, 0);
}

/// Plays an explosion in the west, and exits. SFML 2 plays through OpenAL and SFML 3 straight through ALSA,
/// so both get settings. They read them once, so each of these tests needs its own process.
[[noreturn]] void playAndExit(const std::filesystem::path& folder, const std::string& openAl,
                              const std::string& alsa) {
    using namespace std::chrono_literals;
    std::ofstream{folder / "openal.conf"} << openAl;
    std::ofstream{folder / "alsa.conf"} << alsa;
    setenv("ALSOFT_CONF", (folder / "openal.conf").c_str(), 1);
    setenv("ALSA_CONFIG_PATH", (folder / "alsa.conf").c_str(), 1);
    // SFML 3 would prefer the desktop's sound server.
    setenv("PULSE_SERVER", ("unix:" + (folder / "absent").string()).c_str(), 1);
    unsetenv("ALSOFT_DRIVERS");
    unsetenv("ALSOFT_LOGLEVEL");
    {
        const Arena arena = makeLevelArena();
        Sound sound;
        for (; sound.isOpening(); std::this_thread::sleep_for(5ms)) sound.update({}, arena, {}, 1, 0);
        sound.update({.effects = {{.position = {-300, 0, 0}}}}, arena, {}, 1, 0);
        std::this_thread::sleep_for(400ms);
    }
    std::_Exit(0);
}

class SoundDeathTest : public testing::Test {
protected:
    SoundDeathTest() { std::filesystem::create_directories(folder_); }
    ~SoundDeathTest() override { std::filesystem::remove_all(folder_); }

    std::filesystem::path folder_ = testing::TempDir() + "seeker-sound-" + std::to_string(getpid());
};

TEST_F(SoundDeathTest, WithoutADeviceNothingIsPrinted) {
    EXPECT_EXIT(playAndExit(folder_, "drivers=alsa\n[alsa]\ndevice=absent\n", ""), testing::ExitedWithCode(0),
                "^$");
}

TEST_F(SoundDeathTest, WithADeviceThatWillNotOpenNothingIsPrinted) {
    EXPECT_EXIT(
        playAndExit(folder_, "drivers=alsa\n", "pcm.default { type hw card absent hint.description Broken }"),
        testing::ExitedWithCode(0), "^$");
}

TEST_F(SoundDeathTest, TheWestComesOutOfTheLeftSpeaker) {
    const std::filesystem::path recording = folder_ / "out.wav";
    const std::string openAl =
        "drivers=wave\nchannels=stereo\nsample-type=int16\n[wave]\nfile=" + recording.string() + "\n";
    const std::string alsa = "pcm.tape { type file slave.pcm { type null } file \"" + recording.string() +
                             "\" }\n"
                             "pcm.default { type plug slave { pcm tape format S16_LE channels 2 rate 48000 } "
                             "hint.description Tape }\n";
    ASSERT_EXIT(playAndExit(folder_, openAl, alsa), testing::ExitedWithCode(0), "^$");

    constexpr int headerBytes = 68;
    std::ifstream file{recording, std::ios::binary};
    file.seekg(headerBytes);
    int leftPeak = 0;
    int rightPeak = 0;
    for (std::array<std::int16_t, 2> pair{}; file.read(reinterpret_cast<char*>(pair.data()), sizeof pair);) {
        leftPeak = std::max<int>(leftPeak, pair[0]);
        rightPeak = std::max<int>(rightPeak, pair[1]);
    }
    EXPECT_GT(leftPeak, 1000);
    EXPECT_GT(leftPeak, 2 * rightPeak);
}

}  // namespace
}  // namespace seeker

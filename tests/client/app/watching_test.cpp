// The real game records and watches, worked by keyboard and mouse.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/client/app/desktop.hpp"
#include "tests/shared/recording/tape.hpp"

namespace seeker {
namespace {

class Watching : public testing::Test {
protected:
    /// Works the controls, and waits for the newest line of the log to say where that has led.
    void expectPlace(const std::vector<std::string>& words, const std::string& place) {
        desktop.xdotool(words);
        ASSERT_TRUE(game->waitForLog(seen += "(.|\n)*recording: " + place))
            << place << " is not in: " << game->log();
    }

    void start(std::vector<std::string> flags) {
        flags.insert(flags.begin(), programPath("seeker"));
        game.emplace(flags, desktop.environment());
    }

    Desktop desktop;
    std::optional<ChildProcess> game;
    std::string seen;
};

TEST_F(Watching, EveryControlMovesTheRecording) {
    const std::string file = desktop.folder().write("fight.seekrec", Tape{{.bots = 12}, 1876}.bytes());
    const std::vector<Highlight> kills = Recording{file}.survey().kills.items();
    const Tick firstMark = std::ranges::upper_bound(kills, 100, {}, &Highlight::tick)->tick - 94;
    start({"--watch", file, "--at=32"});
    ASSERT_TRUE(game->waitForLog("recording: playing at tick 1001,")) << game->log();

    expectPlace({"key", "space", "Home"}, "paused at tick 1,");
    expectPlace({"key", "Next"}, fmt::format("paused at tick {},", firstMark));
    expectPlace({"key", "End", "comma"}, "paused at tick 1875,");
    expectPlace({"key", "Left", "Left", "Right", "period"}, "paused at tick 1720,");
    // The middle of the bar, and then the button for slower.
    expectPlace({"mousemove", "295", "346", "click", "1"}, "paused at tick 93[89],");
    expectPlace({"mousemove", "220", "332", "click", "1"}, "paused at tick 93[89], speed 0.5");
    expectPlace({"key", "Up", "Up", "Up", "Up", "space"}, "paused at tick 1876, speed 8");
    game->signal(SIGTERM);

    ASSERT_EQ(game->waitForExit(), 0);
    const nlohmann::json summary = nlohmann::json::parse(game->output());
    EXPECT_EQ(summary["tick"], 1876);
    EXPECT_EQ(summary["scoreboard"].size(), 12U);
    EXPECT_EQ(summary["chat"].back()["text"], "at 1872");
}

TEST_F(Watching, AMatchIsRecordedFromTheMenuAndFoundInTheList) {
    start({"--play", "--map=flat", "--bots=2"});
    ASSERT_TRUE(game->waitForLog("playing flat")) << game->log();
    desktop.xdotool({"sleep", "0.5", "key", "Escape", "sleep", "1", "key", "Up", "Return"});
    ASSERT_TRUE(game->waitForLog("Recording to .*/data/seeker/recordings/.*_flat_ffa.seekrec"))
        << game->log();

    desktop.xdotool({"key", "Escape", "sleep", "1", "key", "Down", "Down", "Return"});
    ASSERT_TRUE(game->waitForLog("menu: Home")) << game->log();
    desktop.xdotool({"key", "Down", "Down", "Down", "Down", "Return"});
    ASSERT_TRUE(game->waitForLog("recordings found: 1")) << game->log();
    desktop.xdotool({"sleep", "0.5", "key", "Return"});

    EXPECT_TRUE(game->waitForLog("recording: playing at tick")) << game->log();
    EXPECT_THAT(desktop.folder().read("seeker/settings.toml"), testing::HasSubstr("record = true"));
}

TEST_F(Watching, AKillCamFollowsADeathAndFireSkipsIt) {
    const std::string slowDeath =
        "[weapon.guided]\nmuzzle_velocity = 150\nis_guided = true\nprecision = 100\n"
        "lifetime = 9000\ndirect_damage = 500\n";
    start({"--play", "--map=flat", "--bots=12", "--bot-skill=hard", "--seed=1", "--weapons",
           desktop.folder().write("weapons.toml", slowDeath)});

    ASSERT_TRUE(game->waitForLog("kill cam\n", std::chrono::minutes{2})) << game->log();
    desktop.xdotool({"key", "space"});
    EXPECT_TRUE(game->waitForLog("kill cam skipped")) << game->log();
}

TEST(WatchFlags, AreCheckedBeforeAnyWindow) {
    const TemporaryFolder folder;
    const std::string file = folder.write("short.seekrec", Tape{{}, 100}.bytes());
    const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
        {{"--at=3"}, "--at needs --watch"},
        {{"--watch", file, "--at=4"}, "--at: the recording is only 3.2 s long"},
        {{"--watch", file, "--play"}, "--watch cannot go with --play"},
        {{"--watch", folder.write("notes.txt", "some notes of mine")},
         "notes.txt: is not a Seeker recording"},
        {{"--record", file}, "--record: cannot write"}};
    for (auto [words, reason] : cases) {
        words.insert(words.begin(), programPath("seeker"));
        const Outcome outcome = runToEnd(words, {"DISPLAY"});
        EXPECT_EQ(outcome.exitCode, 2);
        EXPECT_THAT(outcome.log, testing::HasSubstr(reason));
    }
}

}  // namespace
}  // namespace seeker

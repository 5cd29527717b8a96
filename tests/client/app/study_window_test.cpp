// A participant at the real game.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/client/app/desktop.hpp"
#include "tests/client/lab/lab_fixture.hpp"

namespace seeker {
namespace {

using testing::HasSubstr;

class Participating : public testing::Test {
protected:
    [[nodiscard]] std::vector<std::string> commandFor(const std::string& id) const {
        return {programPath("seeker"),    "--study", study, "--participant", id, "--out",
                desktop.folder().file(id)};
    }
    /// Waits for a page, and then gives its card time to appear.
    void awaitPage(const std::string& page) {
        ASSERT_TRUE(game->waitForLog("study: " + page)) << page << " is not in: " << game->log();
        desktop.xdotool({"sleep", "0.5"});
    }
    void killAndStartAgain() {
        game->signal(SIGKILL);
        ASSERT_TRUE(game->waitForExit());
        game.emplace(commandFor("p1"), desktop.environment());
    }
    [[nodiscard]] std::vector<Record> trialsOf(const std::string& id) const {
        return recordsOf(desktop.folder().read(id + "/trials.csv"));
    }

    Desktop desktop;
    std::string study = desktop.folder().write("study.toml",
                                               "trial_seconds = 3\npractice_seconds = 1\nmap = 'flat'\nbots "
                                               "= 1\nlink = ['none', 'delay 50ms', 'delay 100ms']\n");
    std::optional<ChildProcess> game;
};

TEST_F(Participating, AKilledGameGoesOnWithNothingLost) {
    create_directories(desktop.folder().path() / "seeker");
    desktop.folder().write("seeker/settings.toml", "[player]\nname = 'Ada Private'\n");
    game.emplace(commandFor("p1"), desktop.environment());
    awaitPage("welcome");
    desktop.xdotool({"key", "Return"});
    awaitPage("ready, 0 of 3");
    desktop.xdotool({"key", "Return", "sleep", "0.7", "keydown", "space"});
    // A weapon's digit that comes just too late is no answer.
    ASSERT_TRUE(game->waitForLog("study: time is up, 1 of 3")) << game->log();
    desktop.xdotool({"keyup", "space", "key", "2", "Return"});
    awaitPage("question, 1 of 3");
    desktop.xdotool({"key", "4", "Return"});
    awaitPage("ready, 1 of 3");
    const std::string firstRow = desktop.folder().read("p1/trials.csv");

    desktop.xdotool({"key", "Return", "sleep", "1", "key", "Escape"});
    awaitPage("paused, 1 of 3");
    killAndStartAgain();
    awaitPage("ready, 1 of 3");
    desktop.xdotool({"key", "Return"});
    awaitPage("question, 2 of 3");
    killAndStartAgain();
    awaitPage("question, 2 of 3");
    desktop.xdotool({"key", "1", "3", "Return"});
    awaitPage("ready, 2 of 3");
    desktop.xdotool({"key", "Right", "Return"});

    ASSERT_EQ(game->waitForExit(), 0) << game->log();
    EXPECT_EQ(nlohmann::json::parse(game->output())["trials_done"], 2);
    EXPECT_THAT(desktop.folder().read("p1/trials.csv"), testing::StartsWith(firstRow));
    const std::vector<Record> trials = trialsOf("p1");
    ASSERT_EQ(trials.size(), 2U);
    EXPECT_GT(numberIn(trials[0], "shots"), 0);
    EXPECT_EQ(trials[0].at("rating") + trials[1].at("rating") + trials[1].at("is_rated_late"), "431");
    EXPECT_EQ(trials[1].at("recording"), "recordings/trial-02-2.seekrec");
    const Outcome recording = runToEnd(
        {programPath("seeker-lab"), "inspect", desktop.folder().file("p1/" + trials[0].at("recording"))});
    EXPECT_THAT(recording.output,
                testing::AllOf(HasSubstr("Participant"), testing::Not(HasSubstr("Private"))));
}

TEST_F(Participating, TwoAutopilotsMeetEveryConditionInDifferentOrdersAndMakeAReport) {
    desktop.folder().write("study.toml",
                           "trial_seconds = 1\nmap = 'flat'\nlink = ['none', 'dsl', 'mobile']\n");
    std::map<std::string, std::string> orders;
    for (const char* id : {"p1", "p2"}) {
        std::vector<std::string> command = commandFor(id);
        command.emplace_back("--autopilot");
        const Outcome outcome = runToEnd(command, desktop.environment());
        ASSERT_EQ(outcome.exitCode, 0) << outcome.log;
        for (const Record& trial : trialsOf(id)) orders[id] += trial.at("link") + trial.at("rating") + ' ';
    }
    EXPECT_EQ(orders["p1"], "none dsl mobile ");
    EXPECT_EQ(orders["p2"], "dsl mobile none ");

    const TemporaryFolder& folder = desktop.folder();
    ASSERT_EQ(runToEnd({programPath("seeker-lab"), "study", folder.file("p1"), folder.file("p2"), "--out",
                        folder.file("report")})
                  .exitCode,
              0);
    EXPECT_THAT(folder.read("report/report.html"),
                testing::AllOf(HasSubstr("participants: 2"), HasSubstr("The autopilot flew"),
                               testing::Not(HasSubstr("incomplete"))));
}

TEST(StudyFlags, AreCheckedBeforeAnyWindow) {
    const TemporaryFolder folder;
    const std::string study = "--study=" + folder.write("study.toml", "view = 'top'\n");
    const std::string out = "--out=" + folder.file("out");
    const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
        {{study, out}, "--study needs --participant"},
        {{out}, "--out needs --study"},
        {{study, out, "--participant=p1", "--net-graph"}, "--net-graph cannot go with --study"},
        {{study, out, "--participant=p1", "--bots=2"}, "--bots cannot go with --study"},
        {{study, out, "--participant=p1", "--view=chase"}, "study.toml asks for top"}};
    for (auto [words, reason] : cases) {
        words.insert(words.begin(), programPath("seeker"));
        const Outcome outcome = runToEnd(words, {"DISPLAY"});
        EXPECT_EQ(outcome.exitCode, 2);
        EXPECT_THAT(outcome.log, HasSubstr(reason));
    }
    EXPECT_FALSE(exists(folder.path() / "out"));
}

}  // namespace
}  // namespace seeker

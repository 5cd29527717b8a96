#include <gmock/gmock.h>

#include "tests/client/lab/lab_fixture.hpp"
#include "tests/shared/recording/tape.hpp"

namespace seeker {
namespace {

class RecordedScenario : public Lab {
protected:
    const std::string file = folder.write(
        "fight.seekrec",
        Tape{{.bots = 8, .mode = GameMode::Teams, .scoreLimit = 2, .firstTick = 900}, 600}.bytes());
};

TEST_F(RecordedScenario, SendsTheSameFightThroughEverySchemeAndLink) {
    const Outcome outcome =
        run("recording = 'fight.seekrec'\nscheme = ['replay', 'full']\nlink = ['delay 5ms', 'delay 90ms loss "
            "5%']\n");
    ASSERT_EQ(outcome.exitCode, 0) << outcome.log;
    ASSERT_EQ(
        runToEnd({programPath("seeker-lab"), "export", file, "--events", folder.file("true.csv")}).exitCode,
        0);

    std::map<std::string, std::vector<Record>> eventsByRun;
    for (Record event : rowsOf("events.csv")) {
        const std::string number = event.extract("run").mapped();
        eventsByRun[number].push_back(event);
    }
    std::vector<Record> recorded = recordsOf(folder.read("true.csv"));
    std::erase_if(recorded, [](const Record& event) { return numberIn(event, "tick") <= 964; });
    ASSERT_GT(recorded.size(), 10U);
    EXPECT_THAT(eventsByRun,
                testing::AllOf(testing::SizeIs(4), testing::Each(testing::Pair(testing::_, recorded))));

    const std::vector<Record> rows = results();
    EXPECT_EQ(rows[0].at("seconds"), "17.152");
    EXPECT_EQ(numberIn(rows[0], "exact_share"), 1);
    EXPECT_GT(numberIn(rows[2], "down_kbit_s"), 1.5 * numberIn(rows[0], "down_kbit_s"));
    EXPECT_TRUE(contains(folder.read("out/manifest.json"), "fight.seekrec"));
}

TEST_F(RecordedScenario, RefusesWhatTheRecordingCannotGive) {
    const auto refusalOf = [this](const std::string& scenario) {
        const Outcome outcome = run(scenario);
        EXPECT_EQ(outcome.exitCode, 2);
        return outcome.log;
    };

    EXPECT_THAT(refusalOf("recording = 'fight.seekrec'\nbots = 3\n"),
                testing::HasSubstr("trial.toml:2: bots: the recording decides this"));
    EXPECT_THAT(
        refusalOf("recording = 'fight.seekrec'\nseconds = 60\n"),
        testing::ContainsRegex("trial.toml:2: seconds: .* has only 17.1 s left after a warm-up of 2 s"));
    EXPECT_THAT(refusalOf("recording = 'absent.seekrec'\n"), testing::HasSubstr("trial.toml:1: recording: "));
}

}  // namespace
}  // namespace seeker

// A study's file, its order, and a participant's folder.
#include <gmock/gmock.h>

#include "client/lab/study/sitting.hpp"
#include "client/lab/study/trial_order.hpp"
#include "shared/recording/recording.hpp"
#include "tests/client/lab/lab_fixture.hpp"

namespace seeker {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

const std::string twoLinks = "trial_seconds = 4\nmap = 'flat'\nbots = 3\nlink = ['none', 'delay 100ms']\n";

/// As a window would that draws at that pace.
TrialOutcome flyThrough(LiveTrial& trial, Time frameLength = 16ms) {
    while (!trial.isOver()) {
        trial.advance(frameLength);
        trial.session().update(trial.now());
        std::ignore = trial.session().buildScene({});
    }
    return trial.finish();
}

class Studies : public testing::Test {
protected:
    Study studyOf(const std::string& text) { return readStudy(folder.write("study.toml", text)); }
    Sitting sit(const std::string& text = twoLinks, const std::string& id = "p1", bool isAutopilot = false) {
        return {studyOf(text), id, isAutopilot, folder.file("out")};
    }
    static void flyNext(Sitting& sitting, Time frameLength = 16ms) {
        const std::size_t number = sitting.data().nextTrial().value();
        sitting.save(number, flyThrough(*sitting.startTrial(number), frameLength), "chase");
    }
    std::vector<Record> rows() { return recordsOf(folder.read("out/trials.csv")); }

    TemporaryFolder folder;
};

TEST(TrialOrder, BalancesPlacesAndPredecessorsOverParticipantsInARow) {
    for (std::size_t conditions = 2; conditions <= 9; ++conditions) {
        std::map<std::pair<std::size_t, std::size_t>, std::size_t> places;
        std::map<std::pair<std::size_t, std::size_t>, std::size_t> successions;
        for (std::size_t number = 98; number < 98 + orderCount(conditions); ++number) {
            const std::vector<std::size_t> order =
                trialOrder("lab2-p" + std::to_string(number), conditions, 1);
            for (std::size_t place = 0; place < conditions; ++place) {
                ++places[{place, order.at(place)}];
                if (place > 0) ++successions[{order[place - 1], order[place]}];
            }
        }
        const auto allAlike = testing::Each(testing::Pair(testing::_, orderCount(conditions) / conditions));
        EXPECT_THAT(places, testing::AllOf(testing::SizeIs(conditions * conditions), allAlike));
        EXPECT_THAT(successions, testing::AllOf(testing::SizeIs(conditions * (conditions - 1)), allAlike));
    }
}

TEST(TrialOrder, GoesByTheIdsNumberAndMovesOnWithEachRepeat) {
    EXPECT_THAT(trialOrder("p1", 4, 2), ElementsAre(0, 1, 3, 2, 1, 2, 0, 3));
    EXPECT_EQ(trialOrder("002b", 4, 1), trialOrder("p6", 4, 1));
    EXPECT_NE(trialOrder("A", 3, 1), trialOrder("B", 3, 1));
    EXPECT_THAT(trialOrder("99999999999999999999999999", 1, 2), ElementsAre(0, 0));
}

TEST_F(Studies, TheReadyOneHasSixConditionsAndItsTextIsRewrapped) {
    const Study study = readStudy(SEEKER_DOCS "/studies/delay.toml");
    EXPECT_EQ(study.trialCount(), 12U);
    EXPECT_THAT(study.instructions, HasSubstr("told which. There"));
    EXPECT_EQ(studyOf("instructions = '''\r\none\r\ntwo\r\n\r\nthree\r\n'''").instructions,
              "one two\n\nthree");
}

TEST_F(Studies, AFaultInTheFileNamesItsLineAndKey) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"bots = 1\ntrial_secs = 3",
         "study.toml:2: trial_secs: a study has no such key; the keys are trial_seconds,"},
        {"time_limit = 30", "time_limit: a study has no such key"},
        {"repeats = 0", "study.toml:1: repeats: "},
        {"repeats = [1, 2]", "study.toml:1: repeats: "},
        {"repeats = 101\nforecast = [true, false]",
         "study.toml:1: repeats: makes more than the limit of 200"},
        {"seed = [1, 2]", "seed: give one"},
        {"question = ' '", "question: is empty"},
        {"lowest = '" + std::string(31, 'x') + "'", "lowest: the limit is 30 characters"},
        {"link = ['none', 'delay 50']", "study.toml:1: link: "},
        {"[group.far]\ncount = 1", "a study has no tables"}};
    for (const auto& each : cases)
        EXPECT_THAT([&] { studyOf(each.first); }, ThrowsMessage<InputError>(HasSubstr(each.second)));
}

TEST_F(Studies, EachTrialHasItsConditionAndSaysWhatWasAchieved) {
    Sitting sitting = sit(twoLinks + "scheme = 'delta'\n", "p2", true);
    flyNext(sitting);
    flyNext(sitting, 50ms);

    ASSERT_TRUE(sitting.isComplete());
    const Record far = rows().at(0);
    const Record near = rows().at(1);
    EXPECT_EQ(far.at("link"), "delay 100ms");
    EXPECT_NEAR(numberIn(far, "round_trip_ms"), 210, 12);
    EXPECT_NEAR(numberIn(far, "display_delay_ms"), 150, 20);
    EXPECT_NEAR(numberIn(far, "frames_per_s"), 62.5, 0.01);
    EXPECT_GT(numberIn(far, "ship_error_p50_m"), numberIn(near, "ship_error_p50_m"));
    EXPECT_LT(numberIn(near, "round_trip_ms"), 60);
    EXPECT_EQ(numberIn(near, "frames_per_s"), 20);
    EXPECT_EQ(near.at("seconds") + near.at("rating"), "4");
    const Recording recording{folder.file("out/" + far.at("recording"))};
    EXPECT_TRUE(recording.survey().isComplete());
    EXPECT_EQ(recording.header().facts.settings.at("scheme"), "delta");
    EXPECT_LT(recording.header().startedAt, 1min);
}

TEST_F(Studies, EveryConditionBeginsAtTheSameMomentOfTheMatch) {
    const Study study = studyOf("bots = 3\nlink = ['none', 'delay 150ms rate 500kbit']\n");
    std::vector<Tick> lastTicks;
    for (const RunPlan& condition : study.scenario.runs) {
        LiveTrial trial{condition, {.length = 1s, .recordFolder = folder.path(), .recordStem = "trial"}};
        lastTicks.push_back(Recording{folder.file(flyThrough(trial).recordingName)}.survey().span.last);
    }
    EXPECT_NEAR(lastTicks.at(0), lastTicks.at(1), 1);
}

TEST_F(Studies, ASuspendedMachineCostsTheTrialOnlyASecondAndShows) {
    const std::unique_ptr<LiveTrial> trial = sit().startTrial(1);
    trial->advance(1h);
    EXPECT_EQ(trial->timeLeft(), 3s);
    const TrialOutcome outcome = flyThrough(*trial);
    EXPECT_EQ(outcome.status, RunStatus::Ok);
    EXPECT_EQ(outcome.longestFrameMs, 3'600'000);
}

TEST_F(Studies, ABreakKeepsEveryRowAndRecordingAndTheOpenQuestion) {
    {
        Sitting first = sit();
        flyNext(first);
        first.rate(1, 4);
        first.startTrial(2)->advance(1s);
    }
    const std::string saved = folder.read("out/trials.csv");
    const std::string brokenOff = folder.read("out/recordings/trial-02.seekrec");
    {
        Sitting second = sit("# A comment changes nothing.\r\n" + twoLinks);
        flyNext(second);
    }
    Sitting third = sit();
    ASSERT_EQ(third.unratedTrial(), 2U);
    third.rate(2, 1);
    third.rate(1, 5);

    EXPECT_TRUE(third.isComplete());
    EXPECT_THAT(folder.read("out/trials.csv"),
                testing::AllOf(testing::StartsWith(saved), HasSubstr(",0,4\n"),
                               testing::EndsWith("/trial-02-2.seekrec,1,1\n")));
    EXPECT_EQ(folder.read("out/recordings/trial-02.seekrec"), brokenOff);
}

TEST_F(Studies, TheQuestionStaysOpenAfterALostConnectionOrSortedRows) {
    std::ignore = sit();
    folder.write("out/trials.csv", "trial,status,rating\n2,dropped,\n1,ok,3\n");
    Sitting sitting = sit();
    ASSERT_EQ(sitting.unratedTrial(), 2U);
    sitting.rate(2, 1);
    EXPECT_EQ(sitting.data().trials.front().figure("rating"), 1);
}

TEST_F(Studies, ARecordingThatFailedIsNotNamed) {
    Sitting sitting = sit();
    folder.write("out/recordings", "a file in the folder's place");
    flyNext(sitting);
    EXPECT_EQ(rows().at(0).at("status") + rows().at(0).at("recording"), "ok");
    EXPECT_TRUE(sitting.data().trials.at(0).lacksRecording);
}

TEST_F(Studies, WhatASpreadsheetAddedInABreakStays) {
    Sitting sitting = sit();
    folder.write(
        "out/trials.csv",
        "\xEF\xBB\xBFTrial;status;hit_rate;rating;Notes\r\n1;ok;0,25;3;\"sneezed; twice\"\r\n;;;;\r\n");
    sitting.save(2, flyThrough(*sitting.startTrial(2)), "top");

    const ParticipantData data = readParticipant(folder.file("out"));
    EXPECT_EQ(data.table.cell(data.table.rows.at(0), "notes"), "sneezed; twice");
    EXPECT_EQ(data.trials.at(0).figure("hit_rate"), 0.25);
    EXPECT_EQ(data.trials.at(1).figure("seconds"), 4);
    EXPECT_THAT([&] { sitting.save(1, {}, "top"); },
                ThrowsMessage<std::runtime_error>(HasSubstr("saved trial 1")));
}

TEST_F(Studies, AFolderIsOnlyForItsOwnParticipantAndStudy) {
    std::ignore = sit();
    const std::string enrolment = folder.read("out/study.json");
    const auto refuses = [](const char* reason) { return ThrowsMessage<InputError>(HasSubstr(reason)); };

    EXPECT_THAT([&] { sit(twoLinks, "p2"); }, refuses("belongs to participant \"p1\""));
    EXPECT_THAT([&] { sit(twoLinks, "p1", true); }, refuses("was begun by a person"));
    EXPECT_THAT([&] { sit(twoLinks + "repeats = 2"); }, refuses("differs in repeats"));
    EXPECT_THAT([&] { sit(twoLinks + "forecast = false"); }, refuses("differs in forecast"));
    EXPECT_EQ(folder.read("out/study.json"), enrolment);
    folder.write("out/study.json", R"({"format": 2})");
    EXPECT_THAT([&] { sit(); }, refuses("from a newer Seeker"));
}

}  // namespace
}  // namespace seeker

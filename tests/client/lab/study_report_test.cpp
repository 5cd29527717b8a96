// seeker-lab study, on made-up rows whose figures can be worked out by hand.
#include <gmock/gmock.h>

#include "client/lab/study/enrolment.hpp"
#include "tests/client/lab/lab_fixture.hpp"

namespace seeker {
namespace {

using testing::HasSubstr;

class StudyReport : public Lab {
protected:
    /// Odd ids meet the conditions in the order 1 2 2 1, and even ones 2 1 1 2.
    void addParticipant(const std::string& id, const std::string& trials, const std::string& more = "") {
        const Study study = readStudy(
            folder.write("study.toml", "map = 'flat'\nrepeats = 2\nlink = ['none', 'delay 90ms']\n" + more));
        create_directories(folder.path() / "data" / id);
        folder.write("data/" + id + "/study.json", enrol(study, id.substr(id.size() - 2), false).json());
        folder.write("data/" + id + "/trials.csv", trials);
    }
    static std::string rated(std::initializer_list<int> ratings) {
        std::string text = "trial,status,rating\n";
        for (int trial = 0; const int rating : ratings)
            text += std::to_string(++trial) + ",ok," + std::to_string(rating) + '\n';
        return text;
    }
    Outcome report(std::vector<std::string> words = {"data"}) {
        for (std::string& word : words) word = word.starts_with("--") ? word : folder.file(word);
        words.insert(words.begin(), {programPath("seeker-lab"), "study", "--out", folder.file("out")});
        return runToEnd(words);
    }
    [[nodiscard]] std::vector<Record> ratings() const {
        std::vector<Record> rows = rowsOf("summary.csv");
        std::erase_if(rows, [](const Record& row) { return row.at("figure") != "rating"; });
        return rows;
    }
};

TEST_F(StudyReport, IntervalsAreOverParticipantsAndDifferencesArePaired) {
    addParticipant("p1", rated({5, 3, 3, 5}));
    addParticipant("p2", rated({2, 3, 5, 4}));
    addParticipant("p3", rated({3, 1, 3, 3}));
    ASSERT_EQ(report({"data/p1", "data/p2", "data/p3"}).exitCode, 0);

    // Their means are 5, 4, 3 and 3, 3, 2. Student's t for two degrees of freedom is 4.3027.
    const std::vector<Record> rows = ratings();
    ASSERT_EQ(rows.size(), 2U);
    EXPECT_EQ(rows[0].at("link") + rows[0].at("mean") + rows[0].at("participants") + rows[0].at("difference"),
              "none43");
    EXPECT_NEAR(numberIn(rows[0], "ci95_high"), 4 + 4.3027 / std::sqrt(3), 1e-3);
    EXPECT_NEAR(numberIn(rows[1], "difference"), -4.0 / 3, 1e-6);
    EXPECT_NEAR(numberIn(rows[1], "difference_ci95_low"), -4.0 / 3 - 4.3027 / 3, 1e-3);
    EXPECT_EQ(rowsOf("all-trials.csv").size(), 12U);
    EXPECT_THAT(folder.read("out/report.html"), testing::AllOf(HasSubstr("<td>−1.33 <small>−2.77 to 0.101"),
                                                               HasSubstr("not fully counterbalanced")));
}

TEST_F(StudyReport, NamesIncompleteFoldersAndKeepsMixedStudiesApart) {
    addParticipant("p1", rated({5, 3}));
    addParticipant("p2", rated({2, 3, 5}) + "4,ok,\n");
    addParticipant("p3", rated({1, 1, 1, 1}), "question = '<script>'");
    create_directories(folder.path() / "data" / "p4");
    copy(folder.path() / "data" / "p1", folder.path() / "data" / "p1 again");
    const Outcome outcome = report();

    ASSERT_EQ(outcome.exitCode, 0) << outcome.log;
    const std::string page = folder.read("out/report.html");
    for (const char* warning :
         {"p1 is incomplete: it has 2 of 4 trials", "p2 is incomplete: it has no rating in trial 4",
          "the study files are mixed, and differ in question", "p4 is left out", "p1 again is left out"}) {
        EXPECT_THAT(page, HasSubstr(warning));
        EXPECT_THAT(outcome.log, HasSubstr(warning));
    }
    EXPECT_THAT(page, testing::Not(HasSubstr("<script>")));
    EXPECT_EQ(ratings().at(0).at("mean") + " " + ratings().at(2).at("mean"), "4.5 1");
}

TEST_F(StudyReport, NamesEachTrialThatWentWrongAndKeepsADroppedOnesRating) {
    addParticipant("p1",
                   "trial,status,view,recording,rating\n"
                   "1,ok,top,a,5\n2,dropped,chase,b,1\n3,Excluded,chase,c,5\n4,ok,chase,,3\n",
                   "view = 'chase'");
    addParticipant("p1/p2", "trial,status,rating\n", "view = 'chase'");
    const Outcome outcome = report({"data/p1"});

    for (const char* warning : {"study's view in trial 1.", "only a rating, in trial 2.",
                                "its status in trial 3.", "no whole recording in trial 4.",
                                "p2 is incomplete", "such as down_kbit_s; have headings been changed?"})
        EXPECT_THAT(outcome.log, HasSubstr(warning));
    EXPECT_EQ(ratings().at(0).at("mean") + " " + ratings().at(1).at("mean"), "4 1");
}

TEST_F(StudyReport, ReadsTrialsAsOtherProgramsSaveThem) {
    addParticipant("p1", "");
    for (const char* saved :
         {"trial,status,hit_rate,rating\n1,ok,0.5,4\n2,ok,,\n",
          "\xEF\xBB\xBFtrial;status;hit_rate;rating\r\n2;ok;;\r\n1;ok;0,5;4\r\n;;;\r\n",
          "\"\",\"trial\",\"status\",\"hit_rate\",\"rating\"\n\"1\",1,\"ok\",0.5,4\n\"2\",2,\"ok\",NA,NA",
          ",trial,status,hit_rate,rating\n0,1,ok,5e-1,4.0\n1,2,ok,,\n",
          "trial\tstatus\thit_rate\trating\r1\tok\t0.5\t4\r2\tok\r"}) {
        folder.write("data/p1/trials.csv", saved);
        const Outcome outcome = report({"data", "--force"});
        ASSERT_EQ(outcome.exitCode, 0) << outcome.log;
        EXPECT_THAT(folder.read("out/summary.csv"),
                    testing::AllOf(HasSubstr("none,flat,replay,rating,4,"),
                                   HasSubstr("none,flat,replay,hit_rate,0.5,")));
    }
}

TEST_F(StudyReport, RefusesWhatItWouldMisreadOrOverwrite) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {rated({4, 6}), "trials.csv:3: rating: "},
        {"trial,status,rating\n1,ok,3.5\n", "rating: expected a whole number"},
        {"trial,status,rating\n1,ok,3\n1,ok,4\n", "trials.csv:3: trial: 1 is there twice"},
        {"trial,status,rating\n1,ok,3,5\n",
         "trials.csv:2: has 4 cells, but the first row, which must hold the headings, has 3"},
        {"trial,status,rating\n1,\"ok,3\n", "trials.csv:2: a quotation mark is never closed"},
        {"trial,status,frames_per_s,rating\n1,ok,59912345,3\n", "trials.csv:2: frames_per_s: "},
        {"trial,status\n1,ok\n", "has no column \"rating\""}};
    for (const auto& [trials, reason] : cases) {
        addParticipant("p1", trials);
        const Outcome outcome = report();
        EXPECT_EQ(outcome.exitCode, 2);
        EXPECT_THAT(outcome.log, HasSubstr(reason));
    }
    EXPECT_THAT(report({"absent"}).log, HasSubstr("absent: is not a folder"));
    addParticipant("p1", rated({4}));
    ASSERT_EQ(report().exitCode, 0);
    EXPECT_THAT(report().log, HasSubstr("report.html exists"));
}

}  // namespace
}  // namespace seeker

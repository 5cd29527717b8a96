#include "shared/recording/recorder.hpp"

#include <gmock/gmock.h>

#include "tests/shared/recording/tape.hpp"
#include "tests/support/temporary_folder.hpp"

namespace seeker {
namespace {

class RecorderTest : public testing::Test {
protected:
    void record(int tickCount, Tick skippedTicks = 0) {
        for (int count = 0; count < tickCount; ++count) {
            match.step();
            TickView view = match.view();
            view.tick += skippedTicks;
            recorder.record(view, {});
        }
        ASSERT_TRUE(recorder.finishWithin(std::chrono::seconds{30}));
    }

    void endMatch() {
        recorder.endMatch();
        ASSERT_TRUE(recorder.finishWithin(std::chrono::seconds{30}));
    }

    [[nodiscard]] std::string file(const std::string& number = "") const {
        return folder.file(fileStemFor({.mapName = "rough"}) + number + recordingExtension);
    }

    TemporaryFolder folder;
    Match match{tapeArena(), {.bots = 2}, makeMode};
    Recorder recorder{Tape::chunkLength};
};

TEST_F(RecorderTest, NeverOverwritesAFileOrFollowsALink) {
    folder.write(std::filesystem::path{file()}.filename().string(), "mine");
    std::filesystem::create_symlink(folder.file("elsewhere"), file("-2"));

    recorder.beginMatch(folder.path(), {});
    record(10);
    endMatch();

    EXPECT_EQ(std::filesystem::file_size(file()), 4U);
    EXPECT_FALSE(std::filesystem::exists(folder.file("elsewhere")));
    EXPECT_EQ(Recording{file("-3")}.survey().tickCount, 10);
}

TEST_F(RecorderTest, AFileThatIsStillBeingWrittenOpensAsItWasThen) {
    recorder.beginMatch(folder.path(), {});
    record(60);
    const Recording early{file()};
    const RecordingGlance glance = glanceAt(file());
    record(60);
    endMatch();

    Playhead playhead{early};
    playhead.seek(1000);
    EXPECT_EQ(playhead.moment().tick, 51);
    EXPECT_FALSE(early.survey().isComplete());
    EXPECT_EQ(glance.length, 51 * match.arena().tickLength());
    EXPECT_FALSE(glance.hasEnd);
    EXPECT_TRUE(glanceAt(file()).hasEnd);
}

TEST_F(RecorderTest, AFolderThatCannotBeMadeEndsThatRecordingWithOneMessageAndTheNextIsTried) {
    recorder.beginMatch(folder.write("taken", ""), {});
    record(1);
    record(100);

    const std::vector<RecordingNotice> notices = recorder.logNotices();
    ASSERT_EQ(notices.size(), 1U);
    EXPECT_TRUE(notices[0].isFailure);
    EXPECT_THAT(notices[0].text, testing::HasSubstr("cannot write " + folder.file("taken")));
    EXPECT_FALSE(recorder.isRecording());

    recorder.beginMatch(folder.path(), {});
    record(5);
    endMatch();
    EXPECT_TRUE(Recording{file()}.survey().isComplete());
}

TEST_F(RecorderTest, AfterADayTheMatchGoesOnInANewFile) {
    const Tick dayTicks = longestRecording / match.arena().tickLength();
    recorder.beginMatch(folder.path(), {});
    record(10);
    record(30, dayTicks - 20);
    endMatch();

    const Recording first{file()};
    const Recording second{file("-2")};
    EXPECT_EQ(first.survey().span.count(), dayTicks);
    EXPECT_EQ(second.survey().span.first, first.survey().span.last + 1);
    EXPECT_TRUE(first.survey().isComplete() && second.survey().isComplete());
}

TEST(RecordingName, StaysInItsFolderWhateverAServerCallsItsMap) {
    const std::string stem =
        fileStemFor({.facts = {.mode = GameMode::Storm}, .mapName = "../C:\\é" + std::string(99, 'x')});

    EXPECT_THAT(stem,
                testing::MatchesRegex("[0-9]{4}(-[0-9]{2}){2}_[0-9]{2}(-[0-9]{2}){2}_---C----x{24}_storm"));
}

}  // namespace
}  // namespace seeker

#include "server/host/download_pacer.hpp"

#include <gmock/gmock.h>

namespace seeker {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;

constexpr std::size_t twoPieces = 2 * mapPieceBytes;

class PacedDownload : public testing::Test {
protected:
    PacedDownload() { pacer.update(0, 0, now); }

    /// Sends a window's worth in each round, all acknowledged by its end. Gives the window after each.
    std::vector<std::size_t> windowsAfter(std::initializer_list<Time> rounds) {
        std::vector<std::size_t> windows;
        for (const Time round : rounds) {
            sentBytes += pacer.windowBytes();
            now += round;
            pacer.update(sentBytes, 0, now);
            windows.push_back(pacer.windowBytes());
        }
        return windows;
    }

    DownloadPacer pacer;
    std::size_t sentBytes = 0;
    Time now = 1h;
};

TEST_F(PacedDownload, StartsWithTwoPiecesAndDoesNotJudgeTheFirstRound) {
    EXPECT_EQ(pacer.windowBytes(), twoPieces);
    EXPECT_THAT(windowsAfter({1ms, 200ms}), ElementsAre(twoPieces, 2 * twoPieces));
}

TEST_F(PacedDownload, AimsAtRoundsOfOneAndAHalfOfTheQuickestPlus100Ms) {
    windowsAfter({200ms, 200ms});

    EXPECT_THAT(windowsAfter({200ms, 400ms, 500ms}),
                ElementsAre(4 * twoPieces, 4 * twoPieces, 4 * twoPieces * 400 / 500));
}

TEST_F(PacedDownload, AQuickerRoundLowersTheAim) {
    windowsAfter({200ms, 200ms});

    EXPECT_THAT(windowsAfter({100ms, 250ms}), ElementsAre(5 * twoPieces, 5 * twoPieces));
}

TEST_F(PacedDownload, GrowsAtMostFourfoldARoundAndTo256KiB) {
    windowsAfter({0ms});

    EXPECT_THAT(windowsAfter({0ms, 0ms, 0ms, 0ms}),
                ElementsAre(4 * twoPieces, 16 * twoPieces, 64 * twoPieces, 256 * 1024));
}

TEST_F(PacedDownload, ShrinksAtMostByHalfARoundAndToTwoPieces) {
    windowsAfter({10ms, 10ms});

    EXPECT_THAT(windowsAfter({9s, 9s, 9s}), ElementsAre(2 * twoPieces, twoPieces, twoPieces));
}

TEST_F(PacedDownload, ARoundLastsUntilAWholeWindowIsAcknowledged) {
    windowsAfter({200ms});

    pacer.update(sentBytes + twoPieces, 1, now + 100ms);
    EXPECT_EQ(pacer.windowBytes(), twoPieces);
    pacer.update(sentBytes + twoPieces, 0, now + 200ms);
    EXPECT_EQ(pacer.windowBytes(), 2 * twoPieces);
}

TEST_F(PacedDownload, OtherUnacknowledgedMessagesDoNotEndARound) {
    windowsAfter({200ms});

    pacer.update(sentBytes, sentBytes + 1, now + 200ms);

    EXPECT_EQ(pacer.windowBytes(), twoPieces);
}

}  // namespace
}  // namespace seeker

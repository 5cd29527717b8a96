#include <gtest/gtest.h>

#include "client/hud/net_history.hpp"

namespace seeker {
namespace {

using namespace std::chrono_literals;

/// A connection that gets an update of 100 bytes of tracks every 25 ms, and answers with 50 bytes.
struct Feed {
    void run(Time length, int loseEvery = 0) {
        for (const Time end = now + length; now < end; now += 25ms) {
            const bool isLost = loseEvery > 0 && (now / 25ms) % loseEvery == 0;
            ++(isLost ? stats.updatesLost : stats.updatesReceived);
            if (!isLost) stats.breakdown.addBits(ByteKind::Tracks, 800);
            stats.bytesUp += 50;
            history.record(now, stats);
        }
    }
    [[nodiscard]] const NetSample& newest() const { return history.samples().back(); }

    Time now{};
    NetStats stats;
    NetHistory history;
};

TEST(NetHistory, GivesRatesByKindAndLeavesOutTheDownload) {
    Feed feed;
    feed.stats.breakdown.addBits(ByteKind::Reliable, 1'000'000);
    feed.run(300ms);
    EXPECT_FLOAT_EQ(feed.newest().downKbitS[static_cast<std::size_t>(ByteKind::Tracks)], 32);
    EXPECT_FLOAT_EQ(feed.newest().totalDownKbitS(), 32);
    EXPECT_FLOAT_EQ(feed.newest().upKbitS, 16);
}

TEST(NetHistory, ShowsLossAndItsEnd) {
    Feed feed;
    feed.run(2s, 4);
    EXPECT_FLOAT_EQ(feed.newest().lossPercent, 25);
    feed.run(2s);
    feed.stats.updatesLost -= 3;
    feed.run(300ms);
    EXPECT_EQ(feed.newest().lossPercent, 0) << "late arrivals are not negative loss";
    feed.history.record(feed.now + 2s, feed.stats);
    feed.history.record(feed.now + 4s, feed.stats);
    EXPECT_EQ(feed.newest().lossPercent, 100) << "an outage shows while it lasts";
}

TEST(NetHistory, CountsEachDesyncOnceAndForgetsItAfterItsSpan) {
    Feed feed;
    const auto desyncs = [&feed] {
        float total = 0;
        for (const NetSample& sample : feed.history.samples()) total += sample.desyncs;
        return total;
    };
    feed.run(1s);
    feed.stats.desyncs = 2;
    feed.run(19s);
    EXPECT_EQ(desyncs(), 2);
    feed.run(2s);
    EXPECT_EQ(desyncs(), 0);
    EXPECT_EQ(std::ssize(feed.history.samples()), NetHistory::span / NetHistory::interval);
}

TEST(NetHistory, AnAxisEndsOnARoundNumber) {
    EXPECT_EQ(axisTop(0), 1);
    EXPECT_EQ(axisTop(100), 100);
    EXPECT_EQ(axisTop(101), 200);
    EXPECT_EQ(axisTop(2700), 5000);
}

}  // namespace
}  // namespace seeker

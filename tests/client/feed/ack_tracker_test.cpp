#include "client/feed/ack_tracker.hpp"

#include <gtest/gtest.h>

#include <set>

namespace seeker {
namespace {

TEST(AckTracker, JoinsRangesAndNoticesRepeats) {
    AckTracker tracker;
    for (const Sequence sequence : {5, 1, 2, 9, 4, 3}) EXPECT_TRUE(tracker.add(sequence));
    EXPECT_FALSE(tracker.add(3));

    std::vector<AckRange> acks;
    tracker.report(acks);

    EXPECT_EQ(acks, (std::vector<AckRange>{{9, 9}, {1, 5}}));
}

TEST(AckTracker, ReportsEveryRangeThoughOnePacketCannotHoldThem) {
    AckTracker tracker;
    for (Sequence sequence = 0; sequence < 300; sequence += 2) tracker.add(sequence);

    std::set<Sequence> reported;
    std::vector<AckRange> acks;
    for (int packet = 0; packet < 3; ++packet) {
        tracker.report(acks);
        EXPECT_LE(acks.size(), maxAckRanges);
        for (const AckRange range : acks) reported.insert(range.first);
    }

    EXPECT_EQ(reported.size(), 150U);
}

}  // namespace
}  // namespace seeker

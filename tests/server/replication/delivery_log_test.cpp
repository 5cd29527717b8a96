#include "server/replication/delivery_log.hpp"

#include <gmock/gmock.h>

namespace seeker {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::Pair;

/// The first datagram is number 100, a tick takes 32 ms, and every datagram has 500 bytes.
class Deliveries : public testing::Test, public CargoListener {
protected:
    void send(std::initializer_list<ProjectileId> ids, Time now = 0ms, Tick tick = 0) {
        for (const ProjectileId id : ids) log.load({.id = id});
        log.recordSent(now, tick, 500);
    }
    void acknowledge(std::initializer_list<AckRange> ranges) { log.acknowledge(ranges, *this); }
    void declareLosses(Time now) { log.declareLosses(now, *this); }

    void onDelivered(const Cargo& cargo, Tick tick) override {
        deliveredWithTick.emplace_back(cargo.id, tick);
    }
    void onLost(const Cargo& cargo, Sequence sequence) override {
        lostWithSequence.emplace_back(cargo.id, sequence);
        lastLost = cargo;
    }

    DeliveryLog log{100, 32};
    std::vector<std::pair<ProjectileId, Tick>> deliveredWithTick;
    std::vector<std::pair<ProjectileId, Sequence>> lostWithSequence;
    Cargo lastLost;
};

TEST_F(Deliveries, DatagramsAreNumberedInTurnAndCountAsInFlight) {
    EXPECT_EQ(log.nextSequence(), 100);
    send({1, 2, 3});
    send({});

    EXPECT_EQ(log.nextSequence(), 102);
    EXPECT_EQ(log.bytesInFlight(), 1000U);
    EXPECT_EQ(log.cargoInFlight(), 3U);
}

TEST_F(Deliveries, AnAckDeliversTheCargoOfItsRangesWithTheTickOfSending) {
    send({1, 2}, 0ms, 10);
    send({3}, 0ms, 11);
    send({4}, 0ms, 12);
    send({5}, 0ms, 13);

    acknowledge({{100, 100}, {102, 103}});

    EXPECT_THAT(deliveredWithTick, ElementsAre(Pair(1, 10), Pair(2, 10), Pair(4, 12), Pair(5, 13)));
    EXPECT_EQ(log.deliveredCount(), 3U);
    EXPECT_EQ(log.bytesInFlight(), 500U);
}

TEST_F(Deliveries, RepeatedAcksDeliverEachCargoOnce) {
    send({1});
    acknowledge({{100, 100}});
    acknowledge({{100, 100}});
    declareLosses(1h);
    send({2}, 1h);
    acknowledge({{100, 101}});

    EXPECT_THAT(deliveredWithTick, ElementsAre(Pair(1, 0), Pair(2, 0)));
    EXPECT_THAT(lostWithSequence, IsEmpty());
    EXPECT_EQ(log.bytesInFlight(), 0U);
}

TEST_F(Deliveries, ADatagramIsLostOnceItsAckIsOverdue) {
    log.addRoundTrip(100);
    send({1, 2});
    send({3}, 32ms);

    declareLosses(180ms);
    EXPECT_THAT(lostWithSequence, IsEmpty());
    declareLosses(181ms);
    EXPECT_THAT(lostWithSequence, ElementsAre(Pair(1, 100), Pair(2, 100)));
    EXPECT_EQ(log.lostCount(), 1U);
    EXPECT_EQ(log.bytesInFlight(), 500U);
    EXPECT_EQ(log.cargoInFlight(), 1U);
}

TEST_F(Deliveries, LostCargoComesBackAsItWasLoaded) {
    log.load({.id = 4, .runLength = 30, .owed = dirty::launch});
    log.recordSent(0ms, 0, 500);

    declareLosses(1h);

    EXPECT_EQ(lastLost.runLength, 30);
    EXPECT_EQ(lastLost.owed, dirty::launch);
}

TEST_F(Deliveries, AnAckAfterTheLossChangesNothing) {
    send({1});
    declareLosses(1h);

    acknowledge({{100, 100}});

    EXPECT_THAT(deliveredWithTick, IsEmpty());
    EXPECT_EQ(log.deliveredCount(), 0U);
}

TEST_F(Deliveries, ADatagramOvertakenByMoreThanHalfATickIsLostAtOnce) {
    send({1}, 0ms);
    send({2}, 1ms);
    send({3}, 17ms);

    acknowledge({{102, 102}});
    declareLosses(50ms);

    EXPECT_THAT(lostWithSequence, ElementsAre(Pair(1, 100)));
}

TEST_F(Deliveries, JitterAllowsOvertakingByTwiceTheVariation) {
    log.addRoundTrip(100);
    log.addRoundTrip(180);
    ASSERT_EQ(log.roundTrip().variationMs(), 20);
    send({1}, 0ms);
    send({2}, 1ms);
    send({3}, 41ms);

    acknowledge({{102, 102}});
    declareLosses(50ms);

    EXPECT_THAT(lostWithSequence, ElementsAre(Pair(1, 100)));
}

TEST_F(Deliveries, OvertakingIsJudgedByTheNewestDatagramWhateverTheOrderOfAcks) {
    send({1}, 0ms);
    send({2}, 1ms);
    send({3}, 32ms);

    acknowledge({{102, 102}});
    acknowledge({{101, 101}});
    declareLosses(50ms);

    EXPECT_THAT(lostWithSequence, ElementsAre(Pair(1, 100)));
}

TEST_F(Deliveries, TheRoundTripIsAGuessUntilTheFirstSampleAndThenMovesByAnEighth) {
    EXPECT_FALSE(log.roundTrip().isKnown());
    EXPECT_EQ(log.roundTrip().meanMs(), 250);

    log.addRoundTrip(100);
    EXPECT_TRUE(log.roundTrip().isKnown());
    EXPECT_EQ(log.roundTrip().meanMs(), 100);

    log.addRoundTrip(20);
    EXPECT_EQ(log.roundTrip().meanMs(), 90);
    EXPECT_EQ(log.roundTrip().variationMs(), 20);
}

TEST_F(Deliveries, PatienceIsTheRoundTripWithFourVariationsAndTwoAndAHalfTicks) {
    log.addRoundTrip(100);
    log.addRoundTrip(180);

    EXPECT_EQ(log.patience(), 110ms + 4 * 20ms + 80ms);
}

TEST_F(Deliveries, PatienceEndsAtTwoSeconds) {
    log.addRoundTrip(5000);

    EXPECT_EQ(log.patience(), 2s);
}

TEST_F(Deliveries, ATickStaysOpenUntilEveryDatagramUpToItHasAFate) {
    send({1}, 0ms, 10);
    send({2}, 0ms, 11);
    send({3}, 1s, 12);

    acknowledge({{101, 101}});
    declareLosses(0ms);
    EXPECT_EQ(log.oldestOpenTick(), 10);
    declareLosses(1s);
    EXPECT_EQ(log.oldestOpenTick(), 12);
    declareLosses(2s);
    EXPECT_EQ(log.oldestOpenTick(), std::nullopt);
}

TEST_F(Deliveries, ClearingTellsNobodyAndTheNumbersGoOn) {
    send({1});
    send({2});

    log.clear();
    acknowledge({{100, 101}});
    declareLosses(1h);

    EXPECT_THAT(deliveredWithTick, IsEmpty());
    EXPECT_THAT(lostWithSequence, IsEmpty());
    EXPECT_EQ(log.bytesInFlight(), 0U);
    EXPECT_EQ(log.nextSequence(), 102);
}

}  // namespace
}  // namespace seeker

#include "server/replication/backlog.hpp"

#include <gmock/gmock.h>

namespace seeker {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

/// Any form that leaves out some of the state.
constexpr StateForm briefForm = StateForm::Floats;
constexpr Backlog::Lane urgent = Backlog::Lane::Urgent;
constexpr Backlog::Lane ordinary = Backlog::Lane::Ordinary;
constexpr ProjectileId missile = 7;

class ClientBacklog : public testing::Test {
protected:
    std::vector<ProjectileId> takeAll(Backlog::Lane lane) {
        std::vector<ProjectileId> ids;
        while (const std::optional<ProjectileId> id = backlog.take(lane)) ids.push_back(*id);
        return ids;
    }

    /// The missile changes, and the change leaves in that datagram.
    void send(DirtyMask bits, Sequence sequence, StateForm form = briefForm) {
        backlog.mark(missile, bits, ordinary, 0);
        ASSERT_EQ(backlog.take(ordinary), missile);
        Backlog::recordSent(backlog.at(missile), {.id = missile, .mask = bits, .form = form}, sequence);
    }

    void lose(DirtyMask bits, Sequence sequence) { backlog.recordLost(missile, bits, sequence, ordinary, 0); }

    Backlog backlog;
};

TEST_F(ClientBacklog, ServesEachLaneInTheOrderOfMarking) {
    backlog.mark(3, dirty::guide, ordinary, 0);
    backlog.mark(9, dirty::guide, urgent, 0);
    backlog.mark(1, dirty::guide, ordinary, 0);

    EXPECT_EQ(backlog.waiting(ordinary), 2U);
    EXPECT_EQ(backlog.waiting(urgent), 1U);
    EXPECT_THAT(takeAll(ordinary), ElementsAre(3, 1));
    EXPECT_THAT(takeAll(urgent), ElementsAre(9));
}

TEST_F(ClientBacklog, AFurtherChangeJoinsTheMaskAndKeepsItsPlaceAndAge) {
    backlog.mark(1, dirty::launch, ordinary, 10);
    backlog.mark(2, dirty::launch, ordinary, 11);
    backlog.mark(1, dirty::guide, ordinary, 12);

    EXPECT_EQ(backlog.at(1).dirty, dirty::launch | dirty::guide);
    EXPECT_EQ(backlog.at(1).dirtySince, 10);
    EXPECT_EQ(backlog.waiting(ordinary), 2U);
    EXPECT_THAT(takeAll(ordinary), ElementsAre(1, 2));
}

TEST_F(ClientBacklog, AnUrgentChangePromotesAProjectile) {
    backlog.mark(missile, dirty::guide, ordinary, 0);
    backlog.mark(missile, dirty::explosion, urgent, 0);

    EXPECT_THAT(takeAll(ordinary), IsEmpty());
    EXPECT_THAT(takeAll(urgent), ElementsAre(missile));
}

TEST_F(ClientBacklog, AnOrdinaryChangeDoesNotDemoteIt) {
    backlog.mark(missile, dirty::explosion, urgent, 0);
    backlog.mark(missile, dirty::guide, ordinary, 0);

    EXPECT_THAT(takeAll(ordinary), IsEmpty());
    EXPECT_THAT(takeAll(urgent), ElementsAre(missile));
}

TEST_F(ClientBacklog, WhatIsPutBackStaysDirtyAndGoesLast) {
    backlog.mark(1, dirty::guide, ordinary, 0);
    backlog.mark(2, dirty::guide, ordinary, 0);

    backlog.putBack(backlog.take(ordinary).value(), ordinary);

    EXPECT_EQ(backlog.at(1).dirty, dirty::guide);
    EXPECT_THAT(takeAll(ordinary), ElementsAre(2, 1));
}

TEST_F(ClientBacklog, WhatIsDiscardedIsForgotten) {
    backlog.mark(missile, dirty::guide, ordinary, 0);

    backlog.discard(backlog.take(ordinary).value());

    EXPECT_FALSE(backlog.contains(missile));
}

TEST_F(ClientBacklog, WhatIsDiscardedIsRememberedWhileSomeOfItIsInFlight) {
    send(dirty::launch, 1);
    backlog.mark(missile, dirty::guide, ordinary, 0);

    backlog.discard(backlog.take(ordinary).value());

    ASSERT_TRUE(backlog.contains(missile));
    EXPECT_EQ(backlog.at(missile).dirty, 0);
}

TEST_F(ClientBacklog, AProjectileIsForgottenOnceItsLastUpdateArrives) {
    send(dirty::launch, 1);
    send(dirty::guide, 2);

    backlog.recordDelivered(missile);
    EXPECT_EQ(backlog.size(), 1U);
    backlog.recordDelivered(missile);
    EXPECT_EQ(backlog.size(), 0U);
}

TEST_F(ClientBacklog, AChangeSinceSendingOutlivesTheDelivery) {
    send(dirty::launch, 1);
    backlog.mark(missile, dirty::guide, ordinary, 5);

    backlog.recordDelivered(missile);

    ASSERT_THAT(takeAll(ordinary), ElementsAre(missile));
    EXPECT_EQ(backlog.at(missile).dirty, dirty::guide);
}

TEST_F(ClientBacklog, LostBitsWaitAgainFromTheTickOfTheLoss) {
    send(dirty::launch | dirty::guide, 1, StateForm::Whole);

    backlog.recordLost(missile, dirty::launch | dirty::guide, 1, urgent, 20);

    ASSERT_THAT(takeAll(urgent), ElementsAre(missile));
    EXPECT_EQ(backlog.at(missile).dirty, dirty::launch | dirty::guide);
    EXPECT_EQ(backlog.at(missile).dirtySince, 20);
}

TEST_F(ClientBacklog, ALostGuideIsNotRepeatedAfterALaterState) {
    send(dirty::guide, 1);
    send(dirty::bounce, 2);
    backlog.recordDelivered(missile);

    lose(dirty::guide, 1);

    EXPECT_FALSE(backlog.contains(missile));
}

TEST_F(ClientBacklog, ALaterUpdateWithoutAStateMakesUpForNothing) {
    send(dirty::guide, 1);
    send(dirty::explosion, 2, StateForm::Whole);

    lose(dirty::guide, 1);

    EXPECT_EQ(backlog.at(missile).dirty, dirty::guide);
}

TEST_F(ClientBacklog, ALaterBriefStateMakesUpOnlyForAGuide) {
    constexpr DirtyMask others = dirty::launch | dirty::bounce | dirty::explosion | dirty::whole;
    send(others | dirty::guide, 1);
    send(dirty::guide, 2);

    lose(others | dirty::guide, 1);

    EXPECT_EQ(backlog.at(missile).dirty, others);
}

TEST_F(ClientBacklog, ALaterWholeStateMakesUpForAllButAnExplosion) {
    constexpr DirtyMask all = dirty::launch | dirty::guide | dirty::bounce | dirty::explosion | dirty::whole;
    send(all, 1);
    send(dirty::guide, 2, StateForm::Whole);

    lose(all, 1);

    EXPECT_EQ(backlog.at(missile).dirty, dirty::explosion);
}

TEST_F(ClientBacklog, ClearingForgetsWhatWaitsAndWhatIsInFlight) {
    send(dirty::launch, 1);
    backlog.mark(1, dirty::guide, ordinary, 0);
    backlog.mark(2, dirty::guide, urgent, 0);

    backlog.clear();

    EXPECT_EQ(backlog.size(), 0U);
    EXPECT_EQ(backlog.waiting(ordinary), 0U);
    EXPECT_EQ(backlog.waiting(urgent), 0U);
}

}  // namespace
}  // namespace seeker

#include "server/replication/rate_budget.hpp"

#include <gmock/gmock.h>

namespace seeker {
namespace {

using testing::ElementsAre;

constexpr double fastLinkBytesPerTick = 1e6;

/// What may be spent on each of the next ticks, if nothing is.
std::vector<std::size_t> savingFor(int ticks, RateBudget& budget,
                                   double linkBytesPerTick = fastLinkBytesPerTick) {
    std::vector<std::size_t> balances(ticks);
    for (std::size_t& bytes : balances) bytes = budget.refill(linkBytesPerTick);
    return balances;
}

TEST(RateBudget, EachTickBringsItsShareOfTheRate) {
    RateBudget budget{256, 32};
    EXPECT_TRUE(budget.isCapped());

    EXPECT_EQ(budget.refill(fastLinkBytesPerTick), 1024U);
    budget.spend(1000);
    EXPECT_EQ(budget.refill(fastLinkBytesPerTick), 24U + 1024U);
}

TEST(RateBudget, NoMoreThanTwoTicksAreSaved) {
    RateBudget budget{256, 32};

    EXPECT_THAT(savingFor(3, budget), ElementsAre(1024, 2048, 2048));
}

TEST(RateBudget, ALowRateMaySaveUpForAFullDatagram) {
    RateBudget budget{64, 32};

    EXPECT_THAT(savingFor(6, budget), ElementsAre(256, 512, 768, 1024, 1200, 1200));
}

TEST(RateBudget, FractionsOfAByteAddUp) {
    RateBudget budget{1, 12};

    EXPECT_THAT(savingFor(4, budget), ElementsAre(1, 3, 4, 6));
}

TEST(RateBudget, ASlowerLinkSetsTheRateAndTheSavings) {
    RateBudget budget{256, 32};

    EXPECT_THAT(savingFor(3, budget, 700), ElementsAre(700, 1400, 1400));
}

TEST(RateBudget, AnOverdraftIsPaidBackBeforeMoreIsAllowed) {
    RateBudget budget{256, 32};

    budget.spend(2000);

    EXPECT_THAT(savingFor(3, budget), ElementsAre(0, 48, 1072));
}

TEST(RateBudget, ARateOfZeroIgnoresBothSpendingAndTheLink) {
    RateBudget budget{0, 32};
    EXPECT_FALSE(budget.isCapped());

    budget.spend(1'000'000);

    EXPECT_EQ(budget.refill(1), 1U << 30U);
}

}  // namespace
}  // namespace seeker

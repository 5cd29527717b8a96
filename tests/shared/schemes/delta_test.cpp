#include "shared/schemes/delta.hpp"

#include <gtest/gtest.h>

namespace seeker::delta {
namespace {

TEST(Delta, PredictsAParabolaExactly) {
    const auto at = [](int age) { return GridPoint{3 * age * age - 7 * age + 100000, -age, 5}; };
    const std::array points{at(4), at(5), at(9)};

    EXPECT_EQ(predictPosition({3, {4, 5, 9}}, points), at(0));
}

ProjectileUpdate guideAt(float x) {
    return {.id = 1, .mask = dirty::guide, .form = StateForm::Coded, .state = {.position = {x, 0, 0}}};
}

TEST(Delta, BuildsOnlyOnWhatWasAcknowledged) {
    Sender sender;
    ProjectileUpdate guide = guideAt(10);
    sender.describe(100, guide);
    sender.describe(101, guide);
    EXPECT_EQ(pointIn(guide.code), (GridPoint{640, 0, 0}));

    sender.onDelivered({1, 100, {10, 0, 0}});
    guide = guideAt(11);
    sender.describe(102, guide);

    EXPECT_EQ(guide.code.style, (GuideCode::Style{1, 2}));
    EXPECT_EQ(pointIn(guide.code), (GridPoint{64, 0, 0}));
}

TEST(Delta, AGuideIsRefusedUntilItsBaselineHasCome) {
    Receiver receiver;
    ProjectileUpdate first = guideAt(0);
    first.code = codeOf({}, {640, 0, 0});
    ProjectileUpdate second = guideAt(0);
    second.code = codeOf({1, {2}}, {64, 0, 0});
    EXPECT_FALSE(receiver.decode(102, second));

    ASSERT_TRUE(receiver.decode(100, first));
    receiver.accept(100, 50, first);
    ASSERT_TRUE(receiver.decode(102, second));
    receiver.accept(102, 50, second);

    EXPECT_EQ(second.state.position, (Vec3{11, 0, 0}));
    EXPECT_EQ(second.state.velocity, (Vec3{10, 0, 0}));
}

}  // namespace
}  // namespace seeker::delta

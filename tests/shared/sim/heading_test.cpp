#include "shared/sim/heading.hpp"

#include <gtest/gtest.h>

#include <numbers>

#include "shared/sim/portable_math.hpp"
#include "tests/shared/sim/fixtures.hpp"

namespace seeker {
namespace {

TEST(Heading, CardinalDirectionsAreExact) {
    EXPECT_EQ(directionOf(angleFromDeg(0)), (Vec3{0, 1, 0}));
    EXPECT_EQ(directionOf(angleFromDeg(90)), (Vec3{1, 0, 0}));
    EXPECT_EQ(directionOf(angleFromDeg(180)), (Vec3{0, -1, 0}));
    EXPECT_EQ(directionOf(angleFromDeg(270)), (Vec3{-1, 0, 0}));
    EXPECT_EQ(directionOf(123, angleFromDeg(-90)), (Vec3{0, 0, -1}));
    EXPECT_EQ(headingDegOf({-3, 0, 1}), 270);
    EXPECT_EQ(headingDegOf({2, -2, 0}), 135);
    EXPECT_EQ(headingDegOf({0, 0, 1}), 0);
}

TEST(Heading, EveryAngleAgreesWithLibmAndSurvivesTheRoundTrip) {
    for (int step = 0; step < anglesPerTurn; ++step) {
        const auto angle = static_cast<Angle>(step);
        const Vec3 direction = directionOf(angle);
        const double radians = 2 * std::numbers::pi * step / anglesPerTurn;
        ASSERT_NEAR(direction.x, std::sin(radians), 4e-8);
        ASSERT_NEAR(direction.y, std::cos(radians), 4e-8);
        ASSERT_NEAR(headingDegOf(direction), degFromAngle(angle), 4e-5);
        ASSERT_EQ(angleFromDeg(degFromAngle(angle)), angle);
    }
}

TEST(PortableMath, PowersAgreeWithLibm) {
    for (int numerator = 8; numerator <= 100; ++numerator) {
        for (const double base : {0.0, 0.01, 0.5, 0.95, 1.0}) {
            ASSERT_NEAR(powerIn32nds(base, numerator), std::pow(base, numerator / 32.0), 1e-14);
        }
    }
}

TEST(Heading, WrappingNeverGives360) {
    EXPECT_EQ(wrapDeg(360), 0);
    EXPECT_EQ(wrapDeg(-1e-10F), 0);
    EXPECT_EQ(wrapDeg(-450), 270);
    EXPECT_LT(wrapDeg(3e38F), 360);
    EXPECT_EQ(angleFromDeg(359.9999F), 0);
}

TEST(Heading, HalfwayFrom359To1IsNorth) {
    EXPECT_EQ(lerpHeadingDeg(359, 1, 0.5F), 0);
    EXPECT_EQ(lerpHeadingDeg(1, 359, 0.5F), 0);
}

TEST(Turning, GoesTheShortWayAndClockwiseFromDeadAstern) {
    EXPECT_EQ(turnGradually(10, 300, {.rateDegPerS = 20}, 1), 350);
    EXPECT_EQ(turnGradually(0, 180, {.rateDegPerS = 20}, 1), 20);
    EXPECT_EQ(turnGradually(270, 90, {.rateDegPerS = 20}, 1), 290);
}

TEST(Turning, StopsOnTheWantedHeading) {
    EXPECT_EQ(turnGradually(350, 5.3F, {}, 1), 5.3F);
    EXPECT_TRUE(isOnHeading(5.3F, 5.3F, {}));
    EXPECT_FALSE(isOnHeading(5.2F, 5.3F, {}));
}

TEST(Turning, TheDeadZoneCoversBothSides) {
    const TurnRule rule{.rateDegPerS = 1, .accuracy = 0.5F};
    EXPECT_EQ(turnGradually(0, 15, rule, 1), 0);
    EXPECT_EQ(turnGradually(0, 345, rule, 1), 0);
    EXPECT_EQ(turnGradually(0, 16, rule, 1), 1);
    EXPECT_EQ(turnGradually(0, 344, rule, 1), 359);
}

TEST(Turning, IsTheSameAt30And240FramesASecond) {
    for (const int frames : {30, 240}) {
        float heading = 320;
        for (int frame = 0; frame < frames; ++frame) {
            heading = turnGradually(heading, 100, {}, 1 / static_cast<float>(frames));
        }
        EXPECT_NEAR(heading, 50, 0.01) << frames;
    }
}

}  // namespace
}  // namespace seeker

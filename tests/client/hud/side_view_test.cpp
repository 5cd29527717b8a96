#include "client/hud/side_view.hpp"

#include <gtest/gtest.h>

#include "tests/client/view/test_arena.hpp"

namespace seeker {
namespace {

TEST(SideView, RecordsTheGroundUnderAFlightInBoundedMemory) {
    const Terrain ramp = makeTerrain(1001, 2, [](int column, int) { return column; });
    SideView view;
    for (int east = 0; east <= 8000; ++east) {
        view.follow(SceneProjectile{.key = 1, .position = {static_cast<float>(east), 0, 1200}}, ramp);
        ASSERT_LE(view.path().size(), SideView::maxSamples);
    }
    EXPECT_GE(view.path().size(), SideView::maxSamples / 2);
    EXPECT_EQ(view.path().front().distanceM, 0);
    EXPECT_EQ(view.path().back().distanceM, 8000);
    for (const SideView::Sample& sample : view.path())
        EXPECT_NEAR(sample.groundM, sample.distanceM / 8, 0.01);
}

TEST(SideView, KeepsAFinishedFlightUntilTheNextShot) {
    const Terrain terrain = makeLevelArena().terrain;
    SideView view;
    view.follow(SceneProjectile{.key = 1}, terrain);
    view.follow(SceneProjectile{.key = 1, .position = {30, 40, 0}}, terrain);
    view.follow(std::nullopt, terrain);
    EXPECT_EQ(view.path().back().distanceM, 50);
    view.follow(SceneProjectile{.key = 2}, terrain);
    EXPECT_EQ(view.path().back().distanceM, 0);
}

TEST(SideView, DoesNotGoBackToAnEarlierShot) {
    const Terrain terrain = makeLevelArena().terrain;
    SideView view;
    view.follow(SceneProjectile{.key = 1}, terrain);
    view.follow(SceneProjectile{.key = 2}, terrain);
    view.follow(SceneProjectile{.key = 2, .position = {30, 40, 0}}, terrain);
    view.follow(SceneProjectile{.key = 1, .position = {500, 0, 0}}, terrain);
    EXPECT_EQ(view.path().back().distanceM, 50);
}

}  // namespace
}  // namespace seeker

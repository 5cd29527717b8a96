#include "client/view/chase/chase_camera.hpp"

#include <gtest/gtest.h>

#include "client/view/follower.hpp"
#include "shared/maps/maps.hpp"
#include "shared/sim/random.hpp"
#include "tests/client/view/test_arena.hpp"

namespace seeker {
namespace {

constexpr Box wideFrame{0, 0, 1280, 720};

TEST(Lens, ShowsWhatIsAheadInTheMiddleAndEastToTheRightOfNorth) {
    const Lens lens{{10, 20, 30}, Axes::facing(0, 0), wideFrame};
    EXPECT_EQ(lens.toScreen({10, 120, 30}), Point(640, 360));
    EXPECT_EQ(lens.toScreen({60, 120, 40}), Point(940, 300));
    EXPECT_TRUE(lens.seesBall({10, 120, 30}, 0));
    EXPECT_FALSE(lens.seesBall({10, -80, 30}, 50));
}

TEST(Lens, ARightBankLowersTheRightWing) {
    const Axes axes = Axes::facing(90, 10, 30);
    EXPECT_GT(axes.forward.x, 0.9);
    EXPECT_LT(axes.right.z, -0.4);
    EXPECT_LT(distance(cross(axes.right, axes.forward), axes.up), 1e-5);
}

TEST(Lens, CullsNoBlockOrBallThatHoldsAPointInViewAndMostOthers) {
    Random random{1};
    int culled = 0;
    for (int trial = 0; trial < 5000; ++trial) {
        const Lens lens{{}, Axes::facing(static_cast<float>(trial), random.between(-80, 80)), wideFrame};
        const Vec3 point{random.between(-300, 300), random.between(-300, 300), random.between(-300, 300)};
        const Vec3 size{random.between(0, 40), random.between(0, 40), random.between(0, 40)};
        const bool isInView = lens.depthOf(point) > Lens::nearM && wideFrame.contains(lens.toScreen(point));
        const bool isKept = lens.seesBlock(point, point + size);
        ASSERT_TRUE(!isInView || (isKept && lens.seesBall(point + size, length(size))));
        culled += isKept ? 0 : 1;
    }
    EXPECT_GT(culled, 3500);
}

TEST(ChaseCamera, EndsUpInTheSamePlaceAtAnyFrameRate) {
    const Terrain terrain = makeLevelArena().terrain;
    const auto eyeAt = [&terrain](int framesPerS) {
        ChaseCamera camera{terrain, wideFrame};
        for (int frame = 0; frame <= framesPerS / 2; ++frame) {
            const float timeS = static_cast<float>(frame) / static_cast<float>(framesPerS);
            camera.follow({.position = {500, 500 + 60 * timeS, 30 + 20 * timeS}, .headingDeg = 90 * timeS},
                          1 / static_cast<float>(framesPerS));
        }
        EXPECT_NEAR(camera.headingDeg(), 28, 2) << "it lags the turn";
        return camera.lens().eye();
    };
    EXPECT_LT(distance(eyeAt(20), eyeAt(240)), 0.05);
}

TEST(ChaseCamera, NeverEntersTheGroundOrLosesALowShipOnAnyMap) {
    for (const std::string_view name : builtInMapNames()) {
        const Terrain terrain = loadMap({std::string{name}});
        ChaseCamera camera{terrain, wideFrame};
        Random random{2};
        SceneBody ship{.position = {700, 700, 0}};
        float turnDeg = 0;
        for (int frame = 0; frame < 6000; ++frame) {
            if (frame % 60 == 0) turnDeg = random.between(-1.5F, 1.5F);
            if (frame % 1000 == 0) camera.setZoom(random.between(0.4F, 1.6F));
            camera.lookBack(frame % 500 < 50);
            ship.headingDeg = wrapDeg(ship.headingDeg + turnDeg);
            Vec3& at = ship.position;
            at = at + directionOf(angleFromDeg(ship.headingDeg));
            at.z = terrain.heightAt(at.x, at.y) + minShipClearanceM;
            camera.follow(ship, 1.F / 60);

            const Vec3 eye = camera.lens().eye();
            ASSERT_GE(eye.z - terrain.heightAt(eye.x, eye.y), ChaseCamera::leastClearanceM - 0.01)
                << name << frame;
            ASSERT_FALSE(terrain.firstContact(at, eye)) << name << frame;
            ASSERT_TRUE(wideFrame.inset(150).contains(camera.toScreen(at))) << name << frame;
        }
    }
}

TEST(ChaseCamera, CutsToANewLifeAndLooksBehindAtOnce) {
    const Terrain terrain = makeLevelArena().terrain;
    ChaseCamera camera{terrain, wideFrame};
    camera.follow({.life = 1, .position = {100, 100, 30}}, 0.01F);
    const SceneBody ship{.life = 2, .position = {500, 500, 30}, .headingDeg = 90};
    camera.follow(ship, 0.01F);
    EXPECT_TRUE(camera.sees({900, 500, 30}, 0));
    EXPECT_FALSE(camera.sees({1600, 500, 30}, 0)) << "further than can be seen from above";
    EXPECT_LT(length(camera.directionTo({100, 500, 30}) - Point{0, 1}), 1e-3);
    EXPECT_LT(length(camera.directionTo({500, 100, 30}) - Point{1, 0}), 1e-3);

    camera.lookBack(true);
    camera.follow(ship, 0.01F);
    EXPECT_TRUE(camera.sees({100, 500, 30}, 0));
}

TEST(ChaseCamera, ASpectatorFliesFreelyAboveTheGroundUntilTheyPickAShip) {
    const Terrain terrain = makeLevelArena().terrain;
    ChaseCamera camera{terrain, wideFrame};
    const Scene scene{.bodies = {{.slot = 2, .position = {100, 500, 30}, .headingDeg = 90}}};
    Follower follower;
    const auto watch = [&](Follower::Steering steering) {
        for (int frame = 0; frame < 180; ++frame) {
            follower.steer(steering, terrain, camera, 1.F / 60);
            follower.update(scene, camera, 1.F / 60);
        }
        return camera.centre();
    };
    EXPECT_NEAR(watch({}).x, 100, 1);
    const Vec3 flown = watch({.ahead = 1, .up = -1});
    EXPECT_GT(flown.x, 500);
    EXPECT_NEAR(flown.z, minShipHeightM, 0.1);
    EXPECT_GT(watch({}).x, 500);
    follower.step(1);
    EXPECT_NEAR(watch({}).x, 100, 1);
}

}  // namespace
}  // namespace seeker

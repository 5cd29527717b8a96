#include "client/view/kill_cam.hpp"

#include <gtest/gtest.h>

#include "client/view/top/top_camera.hpp"

namespace seeker {
namespace {

/// At 50 frames a second. Missile 7 comes from the west for two seconds and strikes; 8 strikes nearby,
/// earlier.
class KillCamTest : public testing::Test {
protected:
    static constexpr float frameS = 0.02F;
    static constexpr int deathFrame = 150;

    void playFrame() {
        Scene scene{.ownSlot = 0};
        const SceneBody ship{.slot = 0, .position = {500, 500, 40}};
        if (frame < deathFrame || frame >= backFrame) {
            scene.bodies = {ship};
            scene.ownShip = ship;
        } else {
            scene.status.respawnTicks = static_cast<std::uint16_t>((backFrame - frame) * 20 / defaultTickMs);
        }
        for (const auto& [key, lastFrame] : {std::pair{8U, deathFrame - 30}, std::pair{7U, deathFrame}}) {
            const Vec3 at = ship.position - Vec3{3.F * static_cast<float>(lastFrame - frame), 0, 0};
            if (frame >= 50 && frame < lastFrame) scene.projectiles.push_back({key, 1, 4, at});
            if (frame == lastFrame + 3)
                scene.effects.push_back({SceneEffect::Kind::Explosion, ship.position, 1, 4, 0, key});
        }
        if (frame == deathFrame + 5 && isTold) cam.noteDeath({4, 0, 1});
        cam.watch(scene, frameS);
        ++frame;
    }

    void playUpTo(int lastFrame) {
        while (frame <= lastFrame) playFrame();
    }

    KillCam cam{defaultTickMs};
    int frame = 0;
    int backFrame = deathFrame + 150;
    bool isTold = true;
};

TEST_F(KillCamTest, RidesTheMissileThatKilledIntoTheShipAndEndsBeforeTheReturn) {
    playUpTo(deathFrame + 20);
    EXPECT_FALSE(cam.isShowing());
    playUpTo(deathFrame + 26);
    ASSERT_TRUE(cam.isShowing());
    EXPECT_FALSE(cam.scene().ownShip);
    EXPECT_EQ(cam.scene().bodies.size(), 1U);

    TopCamera camera{{1280, 720}};
    std::vector<float> path;
    int explosions = 0;
    for (; cam.isShowing(); playFrame()) {
        cam.aim(camera, frameS);
        path.push_back(camera.centre().x);
        explosions += static_cast<int>(cam.scene().effects.size());
    }

    EXPECT_LT(frame, backFrame);
    EXPECT_LT(path.front(), 250);
    EXPECT_NEAR(path.back(), 500, 10);
    EXPECT_TRUE(std::ranges::is_sorted(path));
    EXPECT_NEAR(path[40] - path[39], path[41] - path[40], 0.01);
    EXPECT_EQ(explosions, 2);
}

TEST_F(KillCamTest, OnceSkippedItStaysAway) {
    playUpTo(deathFrame + 30);
    cam.skip();
    for (; frame < backFrame; playFrame()) ASSERT_FALSE(cam.isShowing());
}

TEST_F(KillCamTest, ARescueEndsItAtOnce) {
    playUpTo(deathFrame + 40);
    ASSERT_TRUE(cam.isShowing());
    backFrame = frame;
    playFrame();
    EXPECT_FALSE(cam.isShowing());
}

TEST_F(KillCamTest, AShipThatWasNotShotDownHasNone) {
    isTold = false;
    for (; frame < backFrame; playFrame()) ASSERT_FALSE(cam.isShowing());
}

}  // namespace
}  // namespace seeker

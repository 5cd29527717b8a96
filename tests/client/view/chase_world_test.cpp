#include "client/view/chase/chase_world.hpp"

#include <gtest/gtest.h>

#include <set>

#include "client/view/follower.hpp"
#include "tests/client/view/test_arena.hpp"

namespace seeker {
namespace {

/// The middles of the quadrilaterals that show a sprite.
std::vector<Vec3> placesOf(const std::vector<Picture::Vertex>& quads, Sprite sprite) {
    std::vector<Vec3> places;
    for (std::size_t at = 0; at < quads.size(); at += 4) {
        if (Point{quads[at].texelX, quads[at].texelY} == atlasCorner(sprite))
            places.push_back((quads[at].position + quads[at + 2].position) / 2);
    }
    return places;
}

class FromBehind : public testing::Test {
protected:
    const Picture& build(float seconds = 1.F / 60) {
        camera_.follow({.position = {500, 300, 35}}, seconds);
        spectacle_.advance(scene_, camera_.area(0), seconds);
        attitudes_.advance(scene_, spectacle_.cast(), seconds);
        return world_.build({scene_, props_, spectacle_, attitudes_}, seconds);
    }

    Arena arena_ = makeLevelArena();
    ChaseCamera camera_{arena_.terrain, {0, 0, 1280, 720}};
    Spectacle spectacle_{arena_};
    Attitudes attitudes_;
    ChaseWorld world_{arena_.terrain, camera_, {}};
    Scene scene_{.ownSlot = 0};
    Props props_;
};

TEST(Models, EveryHullAndFamilyHasAShapeOfItsOwn) {
    std::set<std::pair<std::size_t, float>> shapes;
    const std::array sprites{Sprite::OwnShip,  Sprite::Ship,       Sprite::Needle, Sprite::Boomerang,
                             Sprite::TwinBoom, Sprite::Plank,      Sprite::Saucer, Sprite::Guided,
                             Sprite::Skimmer,  Sprite::HeatSeeker, Sprite::Shell,  Sprite::Bolt};
    for (const Sprite sprite : sprites) {
        float widest = 0;
        for (const Facet& facet : modelOf(sprite)) widest = std::max(widest, facet.corners[1].x);
        EXPECT_GT(widest, 0.1);
        shapes.emplace(modelOf(sprite).size(), widest);
    }
    EXPECT_EQ(shapes.size(), sprites.size());
}

TEST_F(FromBehind, AShotFarAwayAndItsHitAreKeptUpOnlyForItsOwnPicture) {
    const SceneRequest near{{500, 300, 0}, 100, 100};
    const SceneRequest far{{500, 900, 0}, 100, 100};
    scene_.latestShot = {.position = {500, 900, 30}};
    scene_.effects = {{.kind = SceneEffect::Kind::Explosion, .position = {500, 920, 30}}};
    const auto specks = [this] {
        int count = 0;
        spectacle_.particles().forEach([&count](const Particles::Speck& /*speck*/) { ++count; });
        return count;
    };

    spectacle_.advance(scene_, near, 0.016F);
    EXPECT_EQ(spectacle_.cast().detailed().size(), 0U);
    EXPECT_EQ(specks(), 0);
    spectacle_.advance(scene_, near, 0.016F, far);
    EXPECT_EQ(spectacle_.cast().detailed().size(), 1U);
    EXPECT_GT(specks(), 0);
}

TEST_F(FromBehind, AShieldShowsThroughTheGround) {
    scene_.bodies = {{.slot = 6, .position = {540, 450, 60}}};
    scene_.bodies[0].isShielded = true;
    EXPECT_EQ(placesOf(build().marks, Sprite::Ring).size(), 1U);
}

TEST_F(FromBehind, ASpectatorFliesFreelyAfterAskingForAShipThatIsNotThere) {
    Follower follower;
    follower.step(1);
    follower.update(scene_, camera_, 0.016F);
    follower.steer({.ahead = 1}, arena_.terrain, camera_, 0.016F);
    follower.update(scene_, camera_, 0.016F);
    EXPECT_TRUE(follower.isFree());
}

TEST_F(FromBehind, AShadowLiesStraightBelowAShipAndAMissile) {
    scene_.bodies = {{.slot = 6, .position = {540, 450, 60}}};
    scene_.projectiles = {{.position = {470, 420, 20}}};
    const Picture& picture = build();
    const auto missPx = [&](Sprite sprite, Vec3 below) {
        return length(camera_.toScreen(placesOf(picture.glows, sprite).at(0)) - camera_.toScreen(below));
    };
    EXPECT_LT(missPx(Sprite::Ship, {540, 450, 0}), 0.5);
    EXPECT_LT(missPx(Sprite::Bolt, {470, 420, 0}), 0.5);
}

TEST_F(FromBehind, ANosePitchesAtALimitedRateAndAShipBanksIntoItsTurn) {
    scene_.bodies = {{.slot = 1, .position = {500, 400, 30}, .velocity = {0, 60, 0}}};
    scene_.projectiles = {{.key = 7, .position = {500, 400, 30}, .velocity = {0, 100, 0}}};
    build();
    scene_.bodies[0].turnDegPerS = shipTurnDegPerS;
    scene_.projectiles[0].velocity = {0, 100, 100};
    const auto pitchDeg = [this] {
        return toDegrees(std::asin(attitudes_.of(scene_.projectiles[0]).forward.z));
    };
    build(0.02F);
    EXPECT_NEAR(pitchDeg(), Attitudes::missilePitchDegPerS * 0.02, 0.01);
    build(1);
    EXPECT_NEAR(pitchDeg(), 45, 0.01);
    EXPECT_LT(attitudes_.of(scene_.bodies[0]).right.z, -0.7);

    scene_.isTurnSmoothed = false;
    scene_.projectiles[0].velocity = {0, 100, -100};
    build(0.001F);
    EXPECT_NEAR(pitchDeg(), -45, 0.01);
}

TEST_F(FromBehind, WhatIsBehindOrOutOfSightCostsNoTriangles) {
    for (const Vec3 away : {Vec3{500, 0, 30}, Vec3{500, 1500, 30}}) {
        scene_.bodies = {{.slot = 1, .position = away}};
        scene_.projectiles = {{.position = away}};
        EXPECT_TRUE(build().solids.empty());
    }
}

TEST_F(FromBehind, OfABarrageTheNearestAreModelsAndTheRestAreMarks) {
    constexpr std::size_t count = 10'000;
    for (std::uint64_t key = 0; key < count; ++key)
        scene_.projectiles.push_back({.key = key, .shooter = 1, .position = {500, 900 - 0.05F * key, 30}});
    const Picture& picture = build();
    const std::vector<Vec3> marks = placesOf(picture.marks, Sprite::Diamond);
    EXPECT_EQ(marks.size(), count - Cast::maxDetailedProjectiles);
    EXPECT_EQ(picture.solids.size(), Cast::maxDetailedProjectiles * 3 * modelOf(Sprite::Bolt).size());
    EXPECT_GT(std::ranges::min(marks, {}, &Vec3::y).y, 419);
}

TEST_F(FromBehind, ACarriedFlagFliesWithItsCarrierAndGhostsStandWhereTheTruthIs) {
    scene_.bodies = {{.slot = 1, .position = {500, 500, 30}}};
    const std::size_t shipVertices = build().solids.size();
    props_.flags = {{.base = {-900, -900, 0}, .carrier = 1}};
    const Picture& picture = build();
    ASSERT_GT(picture.solids.size(), shipVertices);
    for (const Picture::Vertex& vertex : picture.solids)
        EXPECT_LT(distance(vertex.position, {500, 500, 30}), 25);

    world_.addGhosts({}, std::array{Vec3{520, 400, 10}});
    ASSERT_FALSE(picture.ghosts.empty());
    EXPECT_LT(distance(picture.ghosts[0].position, {520, 400, 10}), 5);
}

}  // namespace
}  // namespace seeker

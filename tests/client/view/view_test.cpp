#include <gtest/gtest.h>

#include <numeric>
#include <set>

#include "client/view/follower.hpp"
#include "client/view/top/relief.hpp"
#include "client/view/top/world_view.hpp"
#include "tests/client/view/test_arena.hpp"

namespace seeker {
namespace {

constexpr float frameS = 1.F / 60;
const Point hd{1280, 720};

struct Drawn {
    Point centre;
    Point forward;
    sf::Color tint;
};

/// Every use of a sprite, from the bottom up.
std::vector<Drawn> usesOf(const DrawList& list, Sprite sprite) {
    std::vector<Drawn> found;
    for (std::size_t at = 0; at < list.vertices().size(); at += 6) {
        const auto quad = list.vertices().subspan(at, 6);
        if (quad[0].texCoords != atlasCorner(sprite)) continue;
        found.push_back({(quad[0].position + quad[2].position) / 2.F,
                         unit(quad[1].position - quad[2].position), quad[0].color});
    }
    return found;
}

double brightness(const Image& image) {
    return std::accumulate(image.bytes.begin(), image.bytes.end(), 0.0) / (image.side * image.side) - 255;
}

TEST(Camera, ShowsNorthUpAndEastToTheRight) {
    TopCamera camera{hd};
    camera.jumpTo({500, 500, 0});
    EXPECT_EQ(camera.toScreen({500, 500, 70}), Point(640, 360));
    EXPECT_EQ(camera.toScreen({900, 725, 0}), Point(1280, 0));
}

TEST(Camera, ALargerWindowSeesNoFurther) {
    EXPECT_FLOAT_EQ(TopCamera({3840, 2160}).area(0).halfWidthM, TopCamera{hd}.area(0).halfWidthM);
}

TEST(Camera, LeadsTheShipAlikeAtAnyFrameRate) {
    const auto leadAt = [](int framesPerSecond) {
        TopCamera camera{hd};
        for (int frame = 0; frame < framesPerSecond / 2; ++frame) {
            camera.follow({.velocity = {60, 0, 0}}, 1.F / static_cast<float>(framesPerSecond));
        }
        return camera.centre().x;
    };
    EXPECT_GT(leadAt(30), 20);
    EXPECT_NEAR(leadAt(30), leadAt(240), 0.01);
}

TEST(Camera, ShowsANewLifeAtOnce) {
    TopCamera camera{hd};
    camera.follow({.life = 1}, frameS);
    const SceneBody reborn{.life = 2, .position = {1000, 0, 0}};
    camera.follow(reborn, frameS);

    EXPECT_NEAR(camera.centre().x, 1000, 1);
}

TEST(Camera, ZoomsSmoothlyAndWithinLimits) {
    Zoom zoom;
    zoom.step(-3);
    EXPECT_GT(zoom.advance(0.016F), 0.8);
    TopCamera camera{hd};
    camera.setZoom(zoom.advance(5));
    EXPECT_NEAR(camera.area(0).halfWidthM, 800, 0.1);
    zoom.step(100);
    EXPECT_LT(zoom.advance(5), 2);
}

class Watching : public testing::Test {
protected:
    /// Where the camera settles, to the east.
    float watch(float seconds = 2) {
        follower_.update(scene_, camera_, seconds);
        return camera_.centre().x;
    }

    Scene scene_{.bodies = {{.slot = 2, .position = {100, 0, 0}},
                            {.slot = 3, .kind = BodyKind::Turret},
                            {.slot = 5, .position = {900, 0, 0}}}};
    TopCamera camera_{hd};
    Follower follower_;
};

TEST_F(Watching, StepsRoundTheShipsEitherWay) {
    EXPECT_NEAR(watch(), 100, 1);
    follower_.step(-1);
    EXPECT_NEAR(watch(), 900, 1);
    follower_.step(1);
    EXPECT_NEAR(watch(), 100, 1);
}

TEST_F(Watching, WaitsForARespawnButNotForever) {
    watch();
    scene_.bodies.erase(scene_.bodies.begin());
    EXPECT_NEAR(watch(3), 100, 1);
    EXPECT_NEAR(watch(3), 900, 1);
}

TEST_F(Watching, RidesTheShipsMissileLingersWhereItEndsAndReturns) {
    follower_.toggleMissiles();
    scene_.projectiles = {{.key = 1, .shooter = 5, .position = {110, 0, 0}},
                          {.key = 2, .shooter = 2, .position = {200, 0, 0}}};
    EXPECT_NEAR(watch(), 200, 1);
    scene_.projectiles.clear();
    EXPECT_NEAR(watch(0.1F), 200, 1);
    EXPECT_NEAR(watch(), 100, 1);
}

TEST(Relief, NeighbouringTilesAgreeWhereTheyMeet) {
    const Terrain terrain =
        makeTerrain(40, 20, [](int column, int row) { return (column * column + row * 7) % 50; });
    const Image tile = paintTile(terrain, {0, 0}, 0.5F);
    const Image east = paintTile(terrain, {1, 0}, 0.5F);
    const Image north = paintTile(terrain, {0, 1}, 0.5F);
    for (int along = 0; along < tile.side; ++along) {
        EXPECT_EQ(tile.bytes[tile.offsetOf(tileSidePx, along)], east.bytes[east.offsetOf(0, along)]);
        EXPECT_EQ(tile.bytes[tile.offsetOf(along, 0)], north.bytes[north.offsetOf(along, tileSidePx)]);
    }
}

TEST(Relief, SlopesThatFaceTheNorthWestAreLit) {
    const Terrain facing = makeTerrain(17, 17, [](int column, int row) { return 50 + 2 * column - 2 * row; });
    const Terrain away = makeTerrain(17, 17, [](int column, int row) { return 50 - 2 * column + 2 * row; });
    EXPECT_GT(brightness(paintTile(facing, {0, 0}, 1)), 1.3 * brightness(paintTile(away, {0, 0}, 1)));
}

TEST(Relief, LevelGroundHasTextureSoThatMotionShows) {
    const Image tile = paintTile(makeLevelArena().terrain, {2, 2}, 1);
    std::set<int> greens;
    for (int at = 0; at < tile.side; ++at) greens.insert(tile.bytes[tile.offsetOf(at, at) + 1]);
    EXPECT_GT(greens.size(), 10U);
}

TEST(Relief, GroundBeyondEachEdgeOfALongMapIsDimmed) {
    const Terrain strip = makeTerrain(maxMapSide, 17, [](int, int) { return 0; });
    const double inside = brightness(paintTile(strip, {511, 0}, 1));
    for (const TileId outside : {TileId{512, 0}, {511, 1}, {511, -1}, {-1, 0}}) {
        EXPECT_LT(brightness(paintTile(strip, outside, 1)), inside / 2);
    }
}

TEST(Sprites, EachWeaponFamilyHasItsOwnShape) {
    const std::set shapes{spriteOf({}), spriteOf({.isBallistic = true}), spriteOf({.isGuided = true}),
                          spriteOf({.isHeatSeeking = true, .isTerrainFollowing = true}),
                          spriteOf({.isGuided = true, .isTerrainFollowing = true})};
    EXPECT_EQ(shapes.size(), 5U);
}

TEST(Sprites, EachIsSolidSomewhereAndClearAtItsBorder) {
    const Image atlas = paintAtlas();
    for (int index = 0; index <= static_cast<int>(Sprite::Arrow); ++index) {
        const sf::Vector2i corner{atlasCorner(static_cast<Sprite>(index))};
        const auto alphaAt = [&](int x, int y) {
            return int{atlas.bytes[atlas.offsetOf(corner.x + x, corner.y + y) + 3]};
        };
        int border = 0;
        int middle = 0;
        for (int along = 0; along < spriteSidePx; ++along) {
            border += alphaAt(along, 0) + alphaAt(along, spriteSidePx - 1) + alphaAt(0, along);
            middle = std::max({middle, alphaAt(along, spriteSidePx / 2), alphaAt(along, along)});
        }
        EXPECT_EQ(border, 0) << "sprite " << index;
        EXPECT_GT(middle, 200) << "sprite " << index;
    }
}

class World : public testing::Test {
protected:
    const DrawList& build(float seconds = frameS) {
        spectacle_.advance(scene_, camera_.area(WorldView::marginM), seconds);
        return view_.build(scene_);
    }

    Arena arena_ = makeLevelArena();
    TopCamera camera_{hd};
    Spectacle spectacle_{arena_};
    WorldView view_{arena_.terrain, spectacle_, camera_};
    Scene scene_{.ownSlot = 0};
};

TEST_F(World, AMissilePointsAlongItsHeadingInItsWeaponsColour) {
    scene_.projectiles = {{.position = {100, 0, 10}, .headingDeg = 90}};
    const Drawn missile = usesOf(build(), Sprite::Bolt).at(1);
    EXPECT_NEAR(missile.centre.x, 800, 0.01);
    EXPECT_NEAR(missile.forward.x, 1, 1e-4);
    EXPECT_EQ(missile.tint, sf::Color::Red);
}

TEST_F(World, AShadowLiesFurtherOffTheHigherTheShipFlies) {
    const auto offsetAt = [this](float heightM) {
        scene_.bodies = {{.slot = 6, .position = {0, 0, heightM}}};
        const auto drawn = usesOf(build(), Sprite::Ship);
        return length(drawn.at(0).centre - drawn.at(1).centre);
    };
    EXPECT_GT(offsetAt(10), 3);
    EXPECT_NEAR(offsetAt(80), 8 * offsetAt(10), 0.01);
}

TEST_F(World, TeamsDifferInShapeAndThePlayerHasTheirTeams) {
    scene_.ownShip = SceneBody{.slot = 0, .team = Team::Orange};
    EXPECT_TRUE(usesOf(build(), Sprite::OwnShip).empty());
    scene_.bodies = {{.slot = 1, .team = Team::Blue}};
    EXPECT_FALSE(usesOf(build(), Sprite::OwnShip).empty());
    EXPECT_FALSE(usesOf(build(), Sprite::Ship).empty());
}

TEST_F(World, OnlyADamagedShipSmokes) {
    scene_.bodies = {{.slot = 1, .health = fullHealth}};
    EXPECT_TRUE(usesOf(build(0.2F), Sprite::Puff).empty());
    scene_.bodies[0].health = 50;
    EXPECT_FALSE(usesOf(build(0.2F), Sprite::Puff).empty());
}

TEST_F(World, WhatIsOutOfViewCostsNoTriangles) {
    const Vec3 away{900, 0, 10};
    scene_.bodies = {{.slot = 1, .position = away}};
    scene_.projectiles = {{.position = away}};
    scene_.effects = {{.position = away}};
    EXPECT_TRUE(build().vertices().empty());
}

TEST_F(World, TrailsAndExplosionsOutlastTheMissileAndThenFade) {
    for (float east = 0; east < 50; ++east) {
        scene_.projectiles = {{.position = {east, 0, 10}}};
        build();
    }
    scene_.projectiles.clear();
    const std::size_t trailVertices = build().vertices().size();
    EXPECT_GT(trailVertices, 0U);
    scene_.effects = {{}};
    EXPECT_GT(build().vertices().size(), trailVertices);
    scene_.effects.clear();
    EXPECT_TRUE(build(3).vertices().empty());
}

TEST_F(World, ExplosionsOnOneSpotShowAsOne) {
    scene_.effects = {{}, {}, {.position = {100, 0, 0}}, {}};
    EXPECT_EQ(usesOf(build(), Sprite::Ring).size(), 2U);
}

TEST_F(World, ABarrageIsDrawnWholeAtUnderTwoQuadsAMissile) {
    constexpr std::size_t count = 10000;
    for (std::uint64_t key = 0; key < count; ++key) scene_.projectiles.push_back({.key = key, .shooter = 1});
    scene_.projectiles.back().chasesOwnShip = true;
    scene_.ownShip = SceneBody{.slot = 0};
    EXPECT_EQ(usesOf(build(), Sprite::Reticle).size(), 1U);
    for (int east = 0; east < 400; east += 11)
        scene_.effects.push_back({.position = {static_cast<float>(east), 0, 0}});
    for (int frame = 0; frame < 60; ++frame) build(0.05F);

    const DrawList& list = build();
    EXPECT_EQ(std::ranges::count(usesOf(list, Sprite::Bolt), sf::Color::Red, &Drawn::tint), count);
    EXPECT_LT(list.vertices().size(), count * 2 * 6);
}

TEST_F(World, WithoutTeamsSixEnemiesHaveSixShapesAndThirtyHaveThirtyLooks) {
    std::set<Sprite> hulls;
    std::set<std::pair<Sprite, std::uint32_t>> looks;
    for (Slot slot = 3; slot < 33; ++slot) {
        const Livery livery = liveryOf(BodyKind::Ship, Team::None, slot, false);
        if (slot < 9) hulls.insert(livery.hull);
        looks.emplace(livery.hull, toSfml(livery.colour).toInteger());
    }
    EXPECT_EQ(hulls.size(), 6U);
    EXPECT_FALSE(hulls.contains(Sprite::OwnShip));
    EXPECT_EQ(looks.size(), 30U);
}

TEST_F(World, InAStormOnlyTheNearestAreMarkedAndTheShipLiesOnTop) {
    arena_.addModeWeapons(std::array{Weapon{.isGuided = true}});
    const auto weapon = static_cast<WeaponId>(arena_.shipWeaponCount);
    scene_.ownShip = SceneBody{.slot = 0};
    for (int key = 300; key > 0; --key) {
        scene_.projectiles.push_back({.key = static_cast<std::uint64_t>(key),
                                      .weapon = weapon,
                                      .position = {static_cast<float>(key), 0, 0},
                                      .chasesOwnShip = true});
        scene_.effects.push_back({.weapon = weapon});
    }
    const DrawList& list = build();

    const auto marks = usesOf(list, Sprite::Reticle);
    EXPECT_EQ(marks.size(), Cast::maxMarkedChasers);
    for (const Drawn& mark : marks) EXPECT_LT(mark.centre.x, camera_.toScreen({9, 0, 0}).x);
    EXPECT_TRUE(usesOf(list, Sprite::Puff).size() <= 1) << "no smoke";
    const Box cell{atlasCorner(Sprite::OwnShip).x, atlasCorner(Sprite::OwnShip).y, spriteSidePx,
                   spriteSidePx};
    EXPECT_TRUE(cell.contains(list.vertices().back().texCoords));
}

}  // namespace
}  // namespace seeker

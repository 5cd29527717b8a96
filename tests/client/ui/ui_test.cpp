#include <gtest/gtest.h>

#include "client/ui/hud.hpp"
#include "client/ui/markers.hpp"
#include "client/ui/status_page.hpp"
#include "tests/client/view/test_arena.hpp"

namespace seeker {
namespace {

constexpr Box hd{0, 0, 1280, 720};

bool says(const DrawList& list, const std::string& text) {
    return std::ranges::count(list.labels(), text, &Label::text) > 0;
}

bool overlap(Box a, Box b) {
    return a.left < b.right() && b.left < a.right() && a.top < b.bottom() && b.top < a.bottom();
}

TEST(Layout, PanelsStayInsideAnyWindowAndApart) {
    for (const Point size : {Point{1280, 720}, {1920, 1080}, {640, 480}, {3440, 1440}, {600, 1000}}) {
        const Layout layout{{0, 0, size.x, size.y}};
        const std::vector panels{layout.ship(),     layout.weapons(),
                                 layout.sideView(), layout.scores(Layout::maxRows),
                                 layout.notices(),  layout.keys(Layout::maxRows)};
        for (const Box panel : panels) {
            EXPECT_TRUE(layout.window.contains({panel.left, panel.top}));
            EXPECT_TRUE(layout.window.contains({panel.right(), panel.bottom()}));
            EXPECT_EQ(std::ranges::count_if(panels, [&](Box other) { return overlap(panel, other); }), 1);
        }
    }
}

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

class Overlay : public testing::Test {
protected:
    [[nodiscard]] HudState state() const { return {arena_, scene_, roster_, controls_, {}}; }
    const DrawList& hud(float seconds = 0.01F) { return hud_.build(state(), hd, seconds); }
    [[nodiscard]] DrawList markers() const {
        DrawList list;
        drawMarkers(list, state(), Camera{{hd.width, hd.height}});
        return list;
    }

    Arena arena_ = makeLevelArena(9);
    Scene scene_{.ownSlot = 0, .ownShip = SceneBody{.slot = 0, .position = {0, 0, 42}, .health = 73}};
    std::vector<PlayerRecord> roster_{{.slot = 0, .name = "Me"}, {.slot = 1, .name = "Zoë"}};
    Input controls_;
    Hud hud_;
};

TEST_F(Overlay, ShowsHealthAndHeight) {
    EXPECT_TRUE(says(hud(), "73"));
    EXPECT_TRUE(says(hud(), "42 m"));
}

TEST_F(Overlay, TheChosenWeaponIsAlwaysOnShow) {
    for (controls_.weapon = 0; controls_.weapon < 9; ++controls_.weapon) {
        EXPECT_TRUE(says(hud(), arena_.rules[controls_.weapon].weapon.name));
    }
}

TEST_F(Overlay, ThePlayerIsOnTheScoreboardEvenInLastPlace) {
    for (Slot slot = 2; slot < 30; ++slot) roster_.push_back({.slot = slot, .name = "Bot", .score = 1});
    roster_[1].score = 5;
    EXPECT_TRUE(says(hud(), "Zoë"));
    EXPECT_TRUE(says(hud(), "Me"));
    EXPECT_TRUE(says(hud(), "30"));
}

TEST_F(Overlay, CountsDownToTheRespawn) {
    EXPECT_FALSE(says(hud(), "SHOT DOWN"));
    scene_.ownShip.reset();
    scene_.status.respawnTicks = 70;
    EXPECT_TRUE(says(hud(), "Back in 3 s"));
}

TEST_F(Overlay, AnnouncesAKillForAWhile) {
    hud_.report({.killer = 0, .victim = 1}, state());
    EXPECT_TRUE(says(hud(), "Me destroyed Zoë"));
    EXPECT_FALSE(says(hud(10), "Me destroyed Zoë"));
}

TEST_F(Overlay, AnEnemyHasANameInViewAndAnArrowOutOfIt) {
    scene_.bodies = {{.slot = 1, .position = {100, 0, 42}}};
    EXPECT_TRUE(says(markers(), "Zoë"));
    scene_.bodies[0].position.x = 900;
    EXPECT_FALSE(says(markers(), "Zoë"));
    EXPECT_TRUE(says(markers(), "900 m"));
    scene_.ownShip->team = scene_.bodies[0].team = Team::Blue;
    EXPECT_TRUE(markers().vertices().empty());
}

TEST_F(Overlay, SaysLockOnlyOnceItIsComplete) {
    scene_.bodies = {{.slot = 1, .position = {100, 0, 42}}};
    scene_.status = {.lock = 1, .lockProgress = fullLock - 1};
    EXPECT_FALSE(says(markers(), "LOCK"));
    scene_.status.lockProgress = fullLock;
    EXPECT_TRUE(says(markers(), "LOCK"));
}

TEST(Markers, AnArrowStandsWhereItsLineLeavesTheWindow) {
    EXPECT_LT(length(edgePoint(hd, {5000, 360}) - Point{1280, 360}), 0.01);
    EXPECT_LT(length(edgePoint(hd, {1640, -640}) - Point{1000, 0}), 0.01);
}

TEST(StatusPage, WrapsALongReasonWithoutLosingAWord) {
    const std::string line(60, 'a');
    DrawList list;
    drawStatusPage(list, {.detail = line + " " + line + " end"}, hd);
    EXPECT_TRUE(says(list, line));
    EXPECT_TRUE(says(list, line + " end"));
}

}  // namespace
}  // namespace seeker

#include <gtest/gtest.h>

#include <set>

#include "client/hud/hud.hpp"
#include "client/hud/interruption_notice.hpp"
#include "client/hud/lobby_panel.hpp"
#include "client/hud/markers.hpp"
#include "client/hud/radar.hpp"
#include "client/hud/threats.hpp"
#include "client/view/chase/chase_camera.hpp"
#include "client/view/top/top_camera.hpp"
#include "tests/client/view/says.hpp"
#include "tests/client/view/test_arena.hpp"

namespace seeker {
namespace {

constexpr Box hd{0, 0, 1280, 720};

TEST(Layout, PanelsStayInsideAnyWindowAndApart) {
    for (const Point size : {Point{1280, 720}, {1920, 1080}, {640, 480}, {3440, 1440}, {600, 1000}}) {
        const Layout layout{{0, 0, size.x, size.y}};
        const std::vector panels{layout.ship(),      layout.flares(),
                                 layout.weapons(),   layout.sideView(),
                                 layout.minimap(),   layout.scores(Layout::maxRows),
                                 layout.killFeed(),  layout.keys(Layout::keyRows),
                                 layout.clock(true), layout.scoreboard(),
                                 layout.chat(),      layout.netGraph()};
        for (const Box panel : panels) {
            EXPECT_TRUE(layout.window.contains({panel.left, panel.top}));
            EXPECT_TRUE(layout.window.contains({panel.right(), panel.bottom()}));
            EXPECT_EQ(std::ranges::count_if(panels, [&](Box other) { return panel.overlaps(other); }), 1);
        }
    }
}

TEST(InterruptionNotice, SaysWhatIsHappeningAndForHowLong) {
    DrawList silence;
    DrawList restart;

    drawInterruptionNotice(silence, hd, "", 11.2);
    drawInterruptionNotice(restart, hd, "The server has shut down.", -0.1);

    EXPECT_TRUE(says(silence, "The link to the server is down."));
    EXPECT_TRUE(says(silence, "Trying for 12 s more"));
    EXPECT_TRUE(says(restart, "The server has shut down."));
    EXPECT_TRUE(says(restart, "Trying for 0 s more"));
}

class Overlay : public testing::Test {
protected:
    [[nodiscard]] HudState state() const {
        return {arena_, scene_,       roster_,          match_,  controls_,
                {},     secondsLeft_, wantsScoreboard_, nullptr, overlays_};
    }
    const DrawList& hud(float seconds = 0.01F) { return hud_.build(state(), camera_, seconds); }
    [[nodiscard]] DrawList markers() const {
        DrawList list;
        drawMarkers(list, state(), camera_);
        drawThreatPointers(list, state(), camera_);
        return list;
    }

    Arena arena_ = makeLevelArena(9);
    Scene scene_{.ownSlot = 0, .ownShip = SceneBody{.slot = 0, .position = {0, 0, 42}, .health = 73}};
    std::vector<PlayerRecord> roster_{{.slot = 0, .name = "Me"}, {.slot = 1, .name = "Zoë"}};
    MatchNotice match_;
    std::optional<double> secondsLeft_;
    bool wantsScoreboard_ = false;
    Overlays overlays_;
    TopCamera camera_{{hd.width, hd.height}};
    Input controls_;
    Hud hud_;
};

TEST_F(Overlay, ShowsHealthAndHeight) {
    EXPECT_TRUE(says(hud(), "73"));
    EXPECT_TRUE(says(hud(), "42 m"));
}

TEST_F(Overlay, FromBehindAnEnemyAsternGetsAnArrowAtTheFootAndItsMissileADotOnTheRadar) {
    scene_.ownShip->headingDeg = 90;
    scene_.bodies = {{.slot = 1, .position = {-300, 0, 42}}};
    ChaseCamera camera{arena_.terrain, hd};
    camera.follow(*scene_.ownShip, 0);
    DrawList list;
    drawMarkers(list, state(), camera);
    ASSERT_EQ(list.labels().size(), 2U);
    EXPECT_EQ(list.labels()[0].text, "300 m");
    EXPECT_EQ(list.labels()[1].text, "42 m up");
    EXPECT_NEAR(list.labels()[0].at.x, 640, 1);
    EXPECT_GT(list.labels()[0].at.y, 560);

    scene_.bodies.clear();
    scene_.projectiles = {{.position = {-200, 0, 42}}};
    drawRadar(list, state(), camera);
    const Box radar = Layout{hd}.radar();
    EXPECT_LT(length(list.vertices().back().position - (radar.centre() + Point{0, radar.height / 4})), 3);
}

TEST_F(Overlay, CountsTheWeaponsThatAreOutOfView) {
    controls_.weapon = 0;
    EXPECT_TRUE(says(hud(), "5 more ›"));
    controls_.weapon = 4;
    EXPECT_TRUE(says(hud(), "‹ 2 more"));
    EXPECT_TRUE(says(hud(), "3 more ›"));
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

TEST_F(Overlay, AnnouncesAKillAndItsWeaponForAWhile) {
    hud_.report({.killer = 0, .victim = 1, .weapon = 7}, state());
    EXPECT_TRUE(says(hud(), "You destroyed Zoë"));
    EXPECT_TRUE(says(hud(), "w8"));
    EXPECT_FALSE(says(hud(10), "You destroyed Zoë"));
    EXPECT_FALSE(says(hud(), "w8"));
}

TEST_F(Overlay, ASpectatorGetsNoCreditForAStrayShot) {
    scene_ = {};
    hud_.report({.killer = noSlot, .victim = 1}, state());
    EXPECT_TRUE(says(hud(), "stray shot"));
    EXPECT_FALSE(says(hud(), "You destroyed Zoë"));
}

TEST_F(Overlay, ThePagesOfTheScoreboardHoldAll255PlayersWithinItsBox) {
    roster_.clear();
    for (Slot slot = 0; slot < 255; ++slot)
        roster_.push_back({slot, "pilot " + std::to_string(slot), slot % 3 == 0 ? Team::Blue : Team::Orange});
    wantsScoreboard_ = true;
    const Box board = Layout{hd}.scoreboard();
    for (const GameMode mode : {GameMode::FreeForAll, GameMode::Teams}) {
        match_.standing.mode = mode;
        std::set<std::string> names;
        for (int page = 0; page < 11; ++page) {
            for (const Label& label : hud().labels()) {
                if (label.text.starts_with("pilot") && board.contains(label.at)) names.insert(label.text);
            }
            hud_.turnPages(-1);
        }
        EXPECT_EQ(names.size(), 255U);
    }
}

TEST_F(Overlay, ShowsTheClockAndThenTheResult) {
    match_.standing.scoreLimit = 15;
    secondsLeft_ = 64.2;
    EXPECT_TRUE(says(hud(), "1:05"));
    EXPECT_TRUE(says(hud(), "first to 15"));
    match_ = {.standing = {.isOver = true}, .next = NextMatch{"canyon"}};
    secondsLeft_ = 6.5;
    EXPECT_TRUE(says(hud(), "A draw"));
    EXPECT_TRUE(says(hud(), "Next in 7 s: canyon"));
    match_.standing.winner = 1;
    EXPECT_TRUE(says(hud(), "Zoë wins"));
    match_.standing.winningTeam = Team::Orange;
    EXPECT_TRUE(says(hud(), "Orange wins"));
}

TEST_F(Overlay, AWinnerWhoLeavesKeepsTheirNameForThoseWhoSawTheEnd) {
    match_.standing = {.isOver = true, .winner = 1};
    EXPECT_TRUE(says(hud(), "Zoë wins"));
    roster_.pop_back();
    EXPECT_TRUE(says(hud(), "Zoë wins"));
    hud_ = {};
    EXPECT_TRUE(says(hud(), "The winner has left"));
}

TEST_F(Overlay, TheScoresMakeWayForTheLabPanel) {
    overlays_ = {.netGraph = true, .labPanel = true};
    const Layout layout{hd, overlays_};
    const Box scores = layout.scores(Layout::maxRows);
    EXPECT_FALSE(scores.overlaps(layout.labPanel()) || scores.overlaps(layout.netGraph()));
    for (const Box panel : {layout.killFeed(), layout.minimap(), layout.lobby()})
        EXPECT_FALSE(panel.overlaps(layout.labPanel()));
    EXPECT_TRUE(std::ranges::any_of(hud().labels(), [&](const Label& label) {
        return label.text == "Zoë" && scores.contains(label.at);
    }));
}

TEST_F(Overlay, ArrowsKeepClearOfTheGraphTheLabAndTheChat) {
    const Layout layout{hd, {.netGraph = true, .labPanel = true, .chat = true}};
    for (int headingDeg = 0; headingDeg < 360; headingDeg += 3) {
        const Point away = forwardOf(static_cast<float>(headingDeg)) * 2000.F;
        const Point at = pointToward(camera_, {away.x, away.y, 0}, layout);
        for (const Box panel : {layout.netGraph(), layout.labPanel(), layout.chat()})
            EXPECT_FALSE(panel.contains(at)) << headingDeg;
    }
}

TEST_F(Overlay, WarnsOfTheNearestMissileWithItsCounterAndDirection) {
    arena_.rules[1].weapon.isHeatSeeking = true;
    scene_.status.flares = 1;
    scene_.projectiles = {{.weapon = 0, .position = {-500, 0, 42}, .chasesOwnShip = true},
                          {.weapon = 1, .position = {-300, 0, 42}, .chasesOwnShip = true},
                          {.weapon = 2, .position = {100, 0, 42}}};
    EXPECT_TRUE(says(hud(), "w2 inbound"));
    EXPECT_TRUE(says(hud(), "Drop a flare"));
    scene_.status.flares = 0;
    EXPECT_FALSE(says(hud(), "Drop a flare"));

    const DrawList pointers = markers();
    EXPECT_FALSE(pointers.vertices().empty());
    for (const sf::Vertex& vertex : pointers.vertices()) EXPECT_LT(vertex.position.x, hd.centre().x);
}

TEST_F(Overlay, MarksThePlayersOwnHitsAndWounds) {
    const std::size_t plain = hud().vertices().size();
    scene_.effects = {{.shooter = 2, .victim = 1}};
    EXPECT_EQ(hud().vertices().size(), plain);
    scene_.effects = {{.shooter = 0, .victim = 1}};
    EXPECT_GT(hud().vertices().size(), plain);
    EXPECT_EQ(hud_.hurt(), 0);
    scene_.ownShip = SceneBody{.slot = 0, .health = 40};
    hud();
    EXPECT_EQ(hud_.hurt(), 1);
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

TEST_F(Overlay, NamesInACrowdAreNotWrittenOverEachOther) {
    roster_.push_back({.slot = 2, .name = "Ada"});
    scene_.bodies = {{.slot = 1, .position = {100, 0, 42}}, {.slot = 2, .position = {104, 2, 42}}};
    EXPECT_NE(says(markers(), "Zoë"), says(markers(), "Ada"));
    scene_.bodies[1].position.y = 30;
    EXPECT_TRUE(says(markers(), "Zoë") && says(markers(), "Ada"));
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

TEST_F(Overlay, AnEnemysHeightOverTheGroundIsWrittenBesideIt) {
    scene_.bodies = {{.slot = 1, .position = {100, 0, 77}}};
    EXPECT_TRUE(says(markers(), "77 m"));
}

TEST_F(Overlay, ALockUnderAPanelIsDrawnAgainOnTop) {
    const auto isDrawnAgainAt = [&](Point px) {
        const Point metres = (px - hd.centre()) / camera_.pixelsPerMetre();
        scene_.bodies = {{.slot = 1, .position = {metres.x, -metres.y, 42}}};
        DrawList list;
        drawHiddenLock(list, state(), camera_);
        return says(list, "LOCK");
    };
    scene_.status = {.lock = 1, .lockProgress = fullLock};
    EXPECT_FALSE(isDrawnAgainAt({700, 300}));
    for (const Box panel : {Layout{hd}.sideView(), Layout{hd}.scores(2), Layout{hd}.weapons()})
        EXPECT_TRUE(isDrawnAgainAt(panel.centre()));
}

TEST_F(Overlay, TheLobbyListsTeamsReadinessAndWinsAndItsButtonsAreWhereTheyAreDrawn) {
    match_.standing = {.mode = GameMode::CaptureTheFlag, .isLobby = true};
    match_.evening.tally = {.matches = 3, .teamWins = {2, 1}};
    roster_ = {{.slot = 0, .name = "Me", .team = Team::Blue, .wins = 2},
               {.slot = 1, .name = "Zoë", .team = Team::Orange, .wins = 1, .isReady = true},
               {.slot = 2, .name = "Rook", .team = Team::Orange, .isBot = true}};
    for (const char* text : {"Zoë", "✓ ready", "Orange, with 1 bot", "1 of 2 ready. Fly about meanwhile.",
                             "Wins: Blue 2, Orange 1 · Me 2, Zoë 1"})
        EXPECT_TRUE(says(hud(), text)) << text;
    const auto buttonSaying = [&](const std::string& text) {
        const std::vector<Label>& labels = hud().labels();
        return lobbyButtonAt(std::ranges::find(labels, text, &Label::text)->at, Layout{hd});
    };
    EXPECT_EQ(buttonSaying("I am ready"), LobbyButton::Ready);
    EXPECT_EQ(buttonSaying("Join Orange"), LobbyButton::ChangeTeam);

    for (Slot slot = 3; slot < 255; ++slot)
        roster_.push_back({slot, "guest", slot % 2 == 0 ? Team::Blue : Team::Orange});
    for (const Label& label : hud().labels()) {
        if (label.text != "guest" && !label.text.starts_with("Wins")) continue;
        EXPECT_TRUE(Layout{hd}.lobby().contains(label.at));
    }
}

TEST_F(Overlay, TheObjectiveFollowsTheFlags) {
    roster_[0].team = Team::Blue;
    Props props{.flags = {{Team::Blue}, {Team::Orange}}};
    HudState shown = state();
    shown.props = &props;
    props.flags[1].carrier = 0;
    EXPECT_EQ(objectiveOf(shown).text, "You have their flag. Bring it to your base");
    props.flags[0].carrier = 1;
    EXPECT_TRUE(objectiveOf(shown).text.ends_with("Hide low until it is back"));
    props.flags[1].carrier = noSlot;
    EXPECT_TRUE(objectiveOf(shown).text.starts_with("Zoë has our flag"));
    EXPECT_EQ(tidingsOf({Feat::Kind::Capture, 1, static_cast<int>(Team::Blue)}, shown).text,
              "Zoë captured our flag");
}

TEST_F(Overlay, AStormsResultSaysHowFarTheGroupGot) {
    const Props props{.wave = Wave{.number = 8}};
    match_.standing = {
        .mode = GameMode::Storm, .teamScores = {7, 0}, .isOver = true, .winningTeam = Team::Orange};
    HudState shown = state();
    shown.props = &props;
    EXPECT_TRUE(says(hud_.build(shown, camera_, 0), "Down in wave 8: 7 waves survived"));
}

}  // namespace
}  // namespace seeker

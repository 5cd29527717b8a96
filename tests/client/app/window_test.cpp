// The real program, in an X server of the test's own.
#include <gmock/gmock.h>

#include <SFML/Graphics/Image.hpp>
#include <nlohmann/json.hpp>
#include <sstream>

#include "server/host/local_server.hpp"
#include "shared/net/enet_transport.hpp"
#include "shared/sim/ship.hpp"
#include "tests/client/app/desktop.hpp"

namespace seeker {
namespace {

using testing::HasSubstr;

std::vector<double> column(const std::string& csv, const std::string& name) {
    std::istringstream lines{csv};
    std::string line;
    std::getline(lines, line);
    const auto index = std::ranges::count(line.substr(0, line.find(name)), ',');
    std::vector<double> values;
    while (std::getline(lines, line)) {
        std::istringstream cells{line};
        std::string cell;
        for (int skipped = 0; skipped <= index; ++skipped) std::getline(cells, cell, ',');
        if (!cell.empty()) values.push_back(std::stod(cell));
    }
    return values;
}

class Window : public testing::Test, protected Desktop {};

TEST_F(Window, KeysFlyTheShipAndLandAHit) {
    ChildProcess game{{programPath("seeker"), "--play", "--map", "flat", "--bots", "8", "--bot-skill", "easy",
                       "--seed", "1", "--weapons", folder().write("weapons.toml", sureShot), "--screenshot",
                       folder().file("last.png")},
                      environment()};
    ASSERT_TRUE(game.waitForLog("playing flat")) << game.log();

    const Outcome place =
        runToEnd({"xdotool", "search", "--name", "^Seeker$", "getwindowgeometry"}, environment());
    EXPECT_THAT(place.output, HasSubstr("Position: 0,0 "));

    xdotool({"key", "5", "keydown", "w", "sleep", "1.5", "keydown", "space"});
    ASSERT_TRUE(game.waitForLog("you destroyed", std::chrono::seconds{120})) << game.log();
    // The news of a kill comes a moment before its explosion is drawn.
    xdotool({"sleep", "1", "keyup", "space", "keyup", "w"});
    quitMatch();

    ASSERT_EQ(game.waitForExit(), 0) << game.log();
    const auto summary = nlohmann::json::parse(game.output());
    EXPECT_GT(summary["metres_flown"], 50) << summary;
    EXPECT_GT(summary["top_speed_mps"], shipCruiseMps + 10) << summary;
    EXPECT_GT(summary["shots_fired"], 0) << summary;
    EXPECT_GT(summary["hits_landed"], 0) << summary;
    EXPECT_GT(summary["kills"], 0) << summary;
    EXPECT_EQ(summary["desyncs"], 0) << summary;
    EXPECT_GT(folder().read("last.png").size(), 50'000U) << "a blank frame compresses to almost nothing";
}

TEST_F(Window, KeysGoByTheirPlaceOnAFrenchAndARussianKeyboard) {
    for (const char* layout : {"fr", "ru"}) {
        // The first stroke replaces the server's layout with that of xdotool's keyboard.
        xdotool({"key", "shift"});
        ASSERT_EQ(runToEnd({"setxkbmap", layout}, environment()).exitCode, 0);
        ChildProcess game{
            {programPath("seeker"), "--play", "--map", "flat", "--bots", "0", "--mode", "teams"},
            environment()};
        ASSERT_TRUE(game.waitForLog("this keyboard has (ZQSD|ЦФЫВ) for WASD")) << game.log();
        ASSERT_TRUE(game.waitForLog("match: teams")) << game.log();

        // By key code: where a US keyboard has W, and Y.
        xdotool({"sleep", "0.5", "keydown", "25", "sleep", "1.5", "keyup", "25", "key", "29", "sleep", "0.5",
                 "key", "25", "Return"});
        EXPECT_TRUE(game.waitForLog("team chat: .*: (z|ц)\n")) << game.log();
        game.signal(SIGTERM);
        ASSERT_EQ(game.waitForExit(), 0) << game.log();
        EXPECT_GT(nlohmann::json::parse(game.output())["top_speed_mps"], shipCruiseMps + 10) << layout;
    }
}

TEST_F(Window, StartsInTheChaseViewAndAKeyChangesItForGoodButAFlagDoesNot) {
    const auto viewAfter = [this](std::vector<std::string> command, const char* key) {
        command.insert(command.begin(), {programPath("seeker"), "--play", "--map=flat"});
        ChildProcess game{command, environment()};
        EXPECT_TRUE(game.waitForLog("match: ffa")) << game.log();
        xdotool({"sleep", "0.5", "key", key, "sleep", "1"});
        game.signal(SIGTERM);
        EXPECT_EQ(game.waitForExit(), 0) << game.log();
        return nlohmann::json::parse(game.output())["view"];
    };
    EXPECT_EQ(viewAfter({}, "v"), "chase");
    EXPECT_EQ(viewAfter({}, "c"), "top");
    EXPECT_EQ(viewAfter({"--view=chase"}, "v"), "chase");
    EXPECT_EQ(viewAfter({}, "v"), "top");
}

TEST_F(Window, TheChaseViewHasSkyAboveAndGroundBelow) {
    const std::string file = folder().file("chase.png");
    const Outcome game = runToEnd({programPath("seeker"), "--play", "--map=flat", "--bots=0", "--turrets=off",
                                   "--seconds=3", "--screenshot", file},
                                  environment());
    ASSERT_EQ(game.exitCode, 0) << game.log;
    sf::Image picture;
    ASSERT_TRUE(picture.loadFromFile(file));
    const auto colourAt = [&](unsigned x, unsigned y) {
        return picture.getPixelsPtr() + std::size_t{4} * (y * 640 + x);
    };
    const std::uint8_t* sky = colourAt(230, 10);
    const std::uint8_t* ground = colourAt(230, 300);
    EXPECT_GT(sky[2], std::max<int>(sky[0], 150));
    EXPECT_GT(ground[1], ground[2] + 10);
}

TEST_F(Window, WithoutShadersItSaysSoOnceAndShowsTheViewFromAbove) {
    const Outcome game = runToEnd({"env", "MESA_EXTENSION_OVERRIDE=-GL_ARB_fragment_shader",
                                   programPath("seeker"), "--play", "--view=chase", "--seconds=3"},
                                  environment());
    ASSERT_EQ(game.exitCode, 0) << game.log;
    EXPECT_EQ(nlohmann::json::parse(game.output)["view"], "top");
    EXPECT_THAT(game.log, HasSubstr("needs OpenGL 2.1"));
    EXPECT_EQ(game.log.find("needs OpenGL"), game.log.rfind("needs OpenGL"));
}

TEST_F(Window, EscPausesAMatchThatIsPlayedAlone) {
    ChildProcess game{{programPath("seeker"), "--play", "--map", "flat"}, environment()};
    ASSERT_TRUE(game.waitForLog("match: ffa")) << game.log();
    xdotool({"sleep", "0.5", "key", "Escape"});
    EXPECT_TRUE(game.waitForLog("the match is paused")) << game.log();
    xdotool({"key", "Escape"});
    EXPECT_TRUE(game.waitForLog("the match goes on")) << game.log();
}

TEST_F(Window, AClickOnTheLabPanelFiresNothing) {
    ChildProcess game{{programPath("seeker"), "--play", "--map", "flat", "--bots", "0", "--view", "top"},
                      environment()};
    ASSERT_TRUE(game.waitForLog("match: ffa")) << game.log();

    xdotool({"sleep", "2", "key", "F4", "sleep", "1", "mousemove", "620", "14", "sleep", "1", "click", "1"});
    // The weapon has reloaded by the time of this click, beside the panel.
    xdotool({"sleep", "2", "mousemove", "200", "180", "sleep", "1", "click", "1", "sleep", "1", "key", "F4"});
    quitMatch();
    ASSERT_EQ(game.waitForExit(), 0) << game.log();
    EXPECT_EQ(nlohmann::json::parse(game.output())["shots_fired"], 1);
}

TEST_F(Window, TheLabPanelChangesTheSchemeAndTheLinkInMidMatch) {
    ChildProcess game{{programPath("seeker"), "--play", "--map", "flat", "--swarm", "300", "--seed", "1",
                       "--net-graph", "--net-log", folder().file("net.csv")},
                      environment()};
    ASSERT_TRUE(game.waitForLog("playing flat")) << game.log();

    // Tab goes to the text field; two rows above it are the schemes.
    xdotool({"sleep", "3", "key", "F4", "sleep", "1", "key", "Tab", "sleep", "1", "type", "delay 150ms"});
    xdotool({"key", "Return"});
    ASSERT_TRUE(game.waitForLog("the link is now delay 150ms")) << game.log();
    xdotool({"key", "Up", "Up", "space", "keydown", "w", "sleep", "1", "keyup", "w"});
    ASSERT_TRUE(game.waitForLog("the scheme is now (full|torque|delta|reckoning)")) << game.log();
    // The first Esc only takes the keyboard back from the panel. The server takes the longer delay for a
    // queue, and holds back for up to six seconds.
    xdotool({"key", "Escape", "sleep", "10"});
    ASSERT_TRUE(game.isRunning()) << game.log();
    quitMatch();
    ASSERT_EQ(game.waitForExit(), 0) << game.log();

    const auto summary = nlohmann::json::parse(game.output());
    EXPECT_LT(summary["top_speed_mps"], shipCruiseMps + 10) << "W went to the panel";
    EXPECT_THAT(game.log(), testing::Not(HasSubstr("reconnecting")));
    const std::string log = folder().read("net.csv");
    const std::vector<double> roundTripsMs = column(log, "round_trip_ms");
    const std::vector<double> guideBytes = column(log, "bytes_guides");
    ASSERT_GE(roundTripsMs.size(), 5U) << log;
    EXPECT_GT(roundTripsMs.back(), 250) << log;
    EXPECT_EQ(std::ranges::min(guideBytes), 0) << "replay sends none once the client has joined\n" << log;
    // The last two rows may be of the menu, which pauses the match.
    EXPECT_GT(guideBytes[guideBytes.size() - 3], 1000) << log;
}

TEST_F(Window, ASpectatorJoinsByNameAndChatsAtAnySpeed) {
    const LocalServer server{ServerSettings{.map = {"flat"}}};
    ChildProcess game{{programPath("seeker"), "--connect",
                       "localhost:" + std::to_string(server.endpoint().port), "--spectate", "--name", "Ada"},
                      environment()};
    ASSERT_TRUE(game.waitForLog("playing flat")) << game.log();

    // Enter is held for long enough to repeat, which must not close the line again.
    xdotool({"keydown", "Return", "sleep", "1", "keyup", "Return", "type", "--delay", "1", "wrong"});
    xdotool({"keydown", "BackSpace", "sleep", "1.5", "keyup", "BackSpace"});
    xdotool({"type", "--delay", "1", "Hello all, good 1100"});
    xdotool({"key", "Return"});
    ASSERT_TRUE(game.waitForLog("Ada.*: Hello all, good 1100")) << game.log();

    quitMatch();
    ASSERT_EQ(game.waitForExit(), 0) << game.log();
    const auto summary = nlohmann::json::parse(game.output());
    EXPECT_EQ(summary["scoreboard"].size(), 0U) << summary;
}

TEST_F(Window, AServerThatStopsLeadsBackToTheMenuWithItsReason) {
    std::optional<LocalServer> server{ServerSettings{.map = {"flat"}}};
    ChildProcess game{{programPath("seeker"), "--connect", server->endpoint().text()}, environment()};
    ASSERT_TRUE(game.waitForLog("playing flat")) << game.log();

    server.reset();

    ASSERT_TRUE(game.waitForLog("shut")) << game.log();
    ASSERT_TRUE(game.waitForLog("menu: Home")) << game.log();
    xdotool({"key", "--repeat", "6", "Down", "key", "Return"});
    EXPECT_EQ(game.waitForExit(), 1);
}

TEST_F(Window, ATimedRunThatIsRefusedExitsWithoutWaitingInTheMenu) {
    const LocalServer server{ServerSettings{.map = {"flat"}, .host = {.password = "sesame"}}};
    const Outcome outcome = runToEnd(
        {programPath("seeker"), "--connect", server.endpoint().text(), "--seconds", "600"}, environment());
    EXPECT_EQ(outcome.exitCode, 1);
    EXPECT_THAT(outcome.log, HasSubstr("needs a password"));
}

TEST_F(Window, RunningOutOfTimeBeforeJoiningIsAFailure) {
    const auto silent = EnetTransport::listen("127.0.0.1", 0, 1);
    const Outcome outcome =
        runToEnd({programPath("seeker"), "--connect", silent->localEndpoint().text(), "--seconds", "0.2"},
                 environment());
    EXPECT_EQ(outcome.exitCode, 1);
    EXPECT_THAT(outcome.log, HasSubstr("ran out before"));
}

TEST_F(Window, ADisplayThatCannotBeOpenedIsReported) {
    // A screen that our server lacks: the number of a stopped server could be another's by now.
    const Outcome outcome = runToEnd({programPath("seeker"), "--map", "flat"},
                                     {display() + ".9", "XDG_CONFIG_HOME=" + folder().path().string()});
    EXPECT_EQ(outcome.exitCode, 1);
    EXPECT_THAT(outcome.log, HasSubstr("cannot be opened"));
}

TEST(NoDisplay, IsReportedInsteadOfAborting) {
    const TemporaryFolder folder;
    const Outcome outcome =
        runToEnd({programPath("seeker")}, {"DISPLAY", "XDG_CONFIG_HOME=" + folder.path().string()});
    EXPECT_EQ(outcome.exitCode, 1);
    EXPECT_THAT(outcome.log, HasSubstr("no display: DISPLAY is not set"));
}

TEST(GameFlags, ABadOneIsRefusedByNameBeforeAnyWindow) {
    const TemporaryFolder folder;
    const std::vector<std::vector<std::string>> cases{{"--screenshot", folder.file("missing/shot.png")},
                                                      {"--screenshot", folder.file("shot.txt")},
                                                      {"--bots", "3", "--connect", "127.0.0.1"},
                                                      {"--connect", "localhost:soon"},
                                                      {"--connect", ""},
                                                      {"--link", "delay soon"},
                                                      {"--seconds", "soon"}};
    for (std::vector<std::string> command : cases) {
        const std::string flag = command.front();
        command.insert(command.begin(), programPath("seeker"));
        const Outcome outcome = runToEnd(command, {"DISPLAY"});
        EXPECT_EQ(outcome.exitCode, 2) << flag;
        EXPECT_THAT(outcome.log, HasSubstr(flag));
    }
}

}  // namespace
}  // namespace seeker

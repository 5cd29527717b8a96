// The real program's menus, worked by keyboard.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "server/host/local_server.hpp"
#include "shared/net/enet_transport.hpp"
#include "tests/client/app/desktop.hpp"

namespace seeker {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;
using Json = nlohmann::json;

/// Presses keys, and waits for the page that they lead to.
void turnPage(const Desktop& desktop, ChildProcess& game, std::vector<std::string> keys,
              const std::string& page) {
    keys.insert(keys.begin(), "key");
    desktop.xdotool(keys);
    ASSERT_TRUE(game.waitForLog("menu: " + page)) << game.log();
}

void enterText(const Desktop& desktop, const std::string& text) {
    desktop.xdotool({"sleep", "0.5", "type", text});
    desktop.xdotool({"key", "Return"});
}

Json stop(ChildProcess& game) {
    game.signal(SIGTERM);
    EXPECT_EQ(game.waitForExit(), 0) << game.log();
    return Json::parse(game.output());
}

/// Hosting and searching use every interface, so a test's games get a network that has loopback alone.
std::vector<std::string> inOwnNetwork(std::vector<std::string> flags) {
    flags.insert(flags.begin(),
                 {"unshare", "-rn", "sh", "-ec", "PATH=$PATH:/usr/sbin:/sbin; ip link set lo up; exec \"$@\"",
                  "sh", programPath("seeker")});
    return flags;
}

std::vector<std::string> inNetworkOf(const ChildProcess& other, std::vector<std::string> flags) {
    flags.insert(flags.begin(), {"nsenter", "--target", std::to_string(other.pid()), "--user", "--net",
                                 "--preserve-credentials", programPath("seeker")});
    return flags;
}

TEST(TwoWindows, GoThroughTheLobbyAndKeepTheirTeamsForTheNextMatch) {
    if (runToEnd({"unshare", "-rn", "true"}).exitCode != 0)
        GTEST_SKIP() << "network namespaces cannot be made here";
    const Desktop adaDesk;
    const Desktop boDesk;
    ChildProcess ada{
        inOwnNetwork({"--name=Ada", "--mode=teams", "--bots=2", "--time-limit=4", "--intermission=1"}),
        adaDesk.environment()};
    ASSERT_TRUE(ada.waitForLog("menu: Home")) << ada.log();
    turnPage(adaDesk, ada, {"Down", "Return"}, "Host a game");
    adaDesk.xdotool({"key", "Return"});
    ASSERT_TRUE(ada.waitForLog("lobby: teams, team blue")) << ada.log();
    ChildProcess bo{inNetworkOf(ada, {"--name=Bo", "--connect=127.0.0.1"}), boDesk.environment()};
    ASSERT_TRUE(bo.waitForLog("lobby: teams, team orange")) << bo.log();

    // Dealing would never put both on one side.
    boDesk.xdotool({"sleep", "0.5", "key", "g"});
    ASSERT_TRUE(bo.waitForLog("lobby: teams, team blue")) << bo.log();
    turnPage(adaDesk, ada, {"h"}, "Host's panel");
    // To the maps at the top, to the modes below them, to the first of those, and to the third.
    adaDesk.xdotool(
        {"key", "--repeat", "9", "Up", "key", "Down", "Left", "Left", "Left", "Right", "Right", "Return"});
    ASSERT_TRUE(ada.waitForLog("the mode is now ctf")) << ada.log();
    adaDesk.xdotool({"key", "Escape"});

    for (const std::string onMap : {"playing hills(.|\n)*", "playing canyon(.|\n)*"}) {
        for (ChildProcess* game : {&ada, &bo})
            ASSERT_TRUE(game->waitForLog(onMap + "lobby: ctf, team blue\n")) << game->log();
        adaDesk.xdotool({"sleep", "0.5", "key", "r"});
        // The button in the lobby's panel.
        boDesk.xdotool({"mousemove", "550", "62", "click", "1"});
        for (ChildProcess* game : {&ada, &bo})
            ASSERT_TRUE(game->waitForLog(onMap + "match: ctf, team blue")) << game->log();
    }
    EXPECT_GT(stop(bo)["metres_flown"], 200);
}

TEST(TwoWindows, OneHostsTheOtherFindsItTheyChatOneScoresAndTheScoreboardsAgree) {
    if (runToEnd({"unshare", "-rn", "true"}).exitCode != 0)
        GTEST_SKIP() << "network namespaces cannot be made here";
    const Desktop adaDesk;
    const Desktop boDesk;
    const std::string weapons = adaDesk.folder().write("weapons.toml", sureShot);
    ChildProcess ada{
        inOwnNetwork({"--name", "Ada", "--password", "sesame", "--bots", "0", "--turrets", "off", "--seed",
                      "1", "--weapons", weapons, "--map-cell", "8", "--map",
                      adaDesk.folder().write("yard.r16", std::string(std::size_t{2} * 49 * 49, '\0'))}),
        adaDesk.environment()};
    ASSERT_TRUE(ada.waitForLog("menu: Home")) << ada.log();
    turnPage(adaDesk, ada, {"Down", "Return"}, "Host a game");
    adaDesk.xdotool({"key", "Return"});
    ASSERT_TRUE(ada.waitForLog("hosting Ada's game on port 28000")) << ada.log();
    ASSERT_TRUE(ada.waitForLog("playing yard")) << ada.log();

    ChildProcess bo{inNetworkOf(ada, {"--name", "Bo"}), boDesk.environment()};
    ASSERT_TRUE(bo.waitForLog("menu: Home")) << bo.log();
    turnPage(boDesk, bo, {"Down", "Down", "Return"}, "LAN games");
    ASSERT_TRUE(bo.waitForLog("LAN games found: 1")) << bo.log();
    turnPage(boDesk, bo, {"Return"}, "This game has a password");
    enterText(boDesk, "sesame");
    ASSERT_TRUE(bo.waitForLog("playing yard on Ada's game")) << bo.log();

    boDesk.xdotool({"sleep", "0.5", "key", "Return"});
    enterText(boDesk, "100%s ready");
    ASSERT_TRUE(ada.waitForLog("Bo: 100%s ready")) << ada.log();
    adaDesk.xdotool({"key", "Return"});
    enterText(adaDesk, "here I come");
    ASSERT_TRUE(bo.waitForLog("Ada: here I come")) << bo.log();

    // Bo crawls, and Ada circles until Bo is in her sights.
    boDesk.xdotool({"keydown", "s"});
    adaDesk.xdotool({"key", "5", "keydown", "space"});
    for (int turn = 0; turn < 90 && !ada.waitForLog("you destroyed Bo", std::chrono::seconds{1}); ++turn)
        adaDesk.xdotool({"keydown", "d", "sleep", "0.3", "keyup", "d"});
    ASSERT_TRUE(bo.waitForLog("Ada destroyed")) << ada.log() << bo.log();
    // Until the last shot has landed or expired.
    adaDesk.xdotool({"keyup", "space", "sleep", "4"});

    // Together, before either hears that the other has gone.
    ada.signal(SIGTERM);
    const Json boSaw = stop(bo);
    ASSERT_EQ(ada.waitForExit(), 0) << ada.log();
    const Json adaSaw = Json::parse(ada.output());
    EXPECT_EQ(adaSaw["scoreboard"], boSaw["scoreboard"]);
    ASSERT_EQ(boSaw["scoreboard"].size(), 2U) << boSaw;
    EXPECT_EQ(boSaw["scoreboard"][0]["name"], "Ada");
    EXPECT_GE(boSaw["scoreboard"][0]["score"], 1);
    EXPECT_EQ(boSaw["scoreboard"][1]["deaths"], boSaw["scoreboard"][0]["score"]);
    for (const Json& saw : {adaSaw, boSaw}) {
        EXPECT_THAT(saw["chat"], Contains(Json{{"name", "Bo"}, {"text", "100%s ready"}}));
        EXPECT_THAT(saw["chat"], Contains(Json{{"name", "Ada"}, {"text", "here I come"}}));
    }
}

TEST(Menus, AWrongPasswordIsAskedForAgainAndOnlyTheAddressIsRemembered) {
    const Desktop desktop;
    const LocalServer server{ServerSettings{.map = {"flat"}, .host = {.password = "sesame"}}};
    ChildProcess game{{programPath("seeker"), "--name", "Guest"}, desktop.environment()};
    ASSERT_TRUE(game.waitForLog("menu: Home")) << game.log();
    turnPage(desktop, game, {"Down", "Down", "Down", "Return"}, "Join by address");
    enterText(desktop, server.endpoint().text());
    ASSERT_TRUE(game.waitForLog("menu: This game has a password")) << game.log();
    enterText(desktop, "barley");
    ASSERT_TRUE(game.waitForLog("Wrong password")) << game.log();
    enterText(desktop, "sesame");
    ASSERT_TRUE(game.waitForLog("playing flat")) << game.log();
    stop(game);

    const std::string saved = desktop.folder().read("seeker/settings.toml");
    EXPECT_THAT(saved, HasSubstr(server.endpoint().text()));
    EXPECT_THAT(saved, Not(HasSubstr("sesame")));
    EXPECT_THAT(saved, Not(HasSubstr("Guest")));
}

TEST(Menus, AWaitForASilentServerCanBeCancelledForAMatchAgainstBots) {
    const Desktop desktop;
    const auto silent = EnetTransport::listen("127.0.0.1", 0, 1);
    ChildProcess game{{programPath("seeker"), "--connect", silent->localEndpoint().text()},
                      desktop.environment()};
    ASSERT_TRUE(game.waitForLog("menu: Getting ready")) << game.log();
    turnPage(desktop, game, {"Escape"}, "Home");
    turnPage(desktop, game, {"Return"}, "Play against bots");
    desktop.xdotool({"key", "Return"});
    ASSERT_TRUE(game.waitForLog("playing hills")) << game.log();
    desktop.quitMatch();
    ASSERT_EQ(game.waitForExit(), 0) << game.log();
    EXPECT_EQ(Json::parse(game.output())["scoreboard"].size(), 6U);
}

}  // namespace
}  // namespace seeker

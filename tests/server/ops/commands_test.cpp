// The operator's commands, on a host and its players in virtual time.
#include "server/ops/commands.hpp"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include <csignal>
#include <fstream>
#include <list>

#include "client/session/session.hpp"
#include "shared/content/input_error.hpp"
#include "shared/link/memory_network.hpp"
#include "tests/server/ops/says.hpp"
#include "tests/support/run_command.hpp"
#include "tests/support/schemes.hpp"
#include "tests/support/temporary_folder.hpp"

namespace seeker {
namespace {

using namespace std::chrono_literals;

class Operator : public testing::Test {
protected:
    Operator() {
        host.setDoorkeeper(
            [this](const std::string& address) { return bans.refusalFor(address, unixTime()); });
    }

    std::string writeSettings(const std::string& more) const {
        return folder.write("server.toml", "map = 'flat'\n" + more);
    }
    [[nodiscard]] Time unixTime() const { return 1'700'000'000s + now; }

    void play(Time span = 1s) {
        for (const Time end = now + span; now < end; now += 4ms) {
            host.receive(now);
            if (now % host.match().arena().tickLength() == 0ms) host.tick(now);
            for (Session& session : sessions) session.update(now);
        }
    }

    Session& join(const SessionOptions& options, double loss = 0) {
        links.push_back(network.connect(LinkSpec::bothWays({.delay = 40ms, .loss = loss})));
        sessions.emplace_back(options, *links.back(), now);
        play();
        return sessions.back();
    }

    std::string order(const std::string& line) {
        const CommandResult result = runToResult(commands, line, now, unixTime());
        play();
        return (result.isOk ? "" : "error: ") + result.text;
    }

    /// Files can be made, but no byte can be written to one.
    std::string orderOnAFullDisk(const std::string& line) {
        rlimit usual{};
        getrlimit(RLIMIT_FSIZE, &usual);
        const rlimit full{0, usual.rlim_max};
        std::signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &full);
        std::string answer = order(line);
        setrlimit(RLIMIT_FSIZE, &usual);
        return answer;
    }

    [[nodiscard]] bool isSavedBan(const std::string& address) const {
        return BanList{folder.path()}.refusalFor(address, unixTime()).has_value();
    }

    std::string reloadWith(const std::string& settings) {
        writeSettings(settings);
        return order("reload");
    }

    TemporaryFolder folder;
    ServerLog log{open(folder.write("log", "").c_str(), O_WRONLY), LogFormat::Plain};
    Time now{};
    Configuration configuration = loadConfiguration({writeSettings(""), {{"name", "Flagged"}}});
    HostSetup setup = prepareHost(configuration);
    MemoryNetwork network{1};
    Host host{setup.options, setup.arena, network.server()};
    BanList bans{folder.path()};
    Commands commands{host, configuration, bans, log};
    std::vector<std::unique_ptr<Transport>> links;
    std::list<Session> sessions;
};

TEST_F(Operator, StatusShowsEachPlayersPingLossAndRate) {
    join({.name = "Ann"}, 0.2);
    play(30s);

    const std::string status = order("status");
    int id = 0;
    std::string word;
    double pingMs = 0;
    double lossPercent = 0;
    double rateKbit = 0;
    std::istringstream{status.substr(status.rfind('\n'))} >> id >> word >> word >> pingMs >> word >>
        lossPercent >> word >> rateKbit;

    EXPECT_TRUE(says(status, "map flat, 1 of 32 players"));
    EXPECT_TRUE(status.ends_with("Ann"));
    EXPECT_EQ(id, 1);
    EXPECT_NEAR(pingMs, 80, 15);
    EXPECT_NEAR(lossPercent, 22, 8);
    EXPECT_NEAR(rateKbit, network.offered(1).bytesSent * 8 / toMs(now), rateKbit / 3);
}

TEST_F(Operator, RunsAMatchFromItsModeToItsLimits) {
    const Session& ann = join({.name = "Ann Lee"});
    EXPECT_TRUE(says(order("move ann lee blue"), "error: this match does not have two teams"));
    EXPECT_TRUE(says(order("start"), "error: there is no lobby"));
    EXPECT_EQ(order("set score-limit 40"), "score_limit is now 40");
    EXPECT_EQ(ann.match().standing.scoreLimit, 40);

    EXPECT_EQ(order("mode CTF"), "the mode is now ctf");
    EXPECT_EQ(ann.match().standing.scoreLimit, 5);
    EXPECT_EQ(order("move ann lee Orange"), "moved #1 Ann Lee to orange");
    EXPECT_TRUE(says(order("move 1 green"), "blue"));
    EXPECT_TRUE(says(order("set port 1"), "error: "));
    EXPECT_EQ(order("set pickups on"), "pickups is now on, from the next match");
    EXPECT_TRUE(ann.props().pickups.empty());

    EXPECT_EQ(order("pause"), "the match is paused");
    EXPECT_EQ(order("restart"), "the match has started again");
    EXPECT_EQ(host.phase(), MatchPhase::Playing);
    EXPECT_EQ(ann.ownRecord()->team, Team::Orange);
    EXPECT_FALSE(ann.props().pickups.empty());

    EXPECT_TRUE(says(reloadWith("bots = 1"), "the match goes on"));
    EXPECT_EQ(host.options().match.mode, GameMode::CaptureTheFlag);
    EXPECT_EQ(order("set time_limit 1"), "time_limit is now 1");
    EXPECT_EQ(host.phase(), MatchPhase::Over);
}

TEST_F(Operator, AVoteForAModeCountsAsTheCommand) {
    reloadWith("lobby = true");
    Session& ann = join({.name = "Ann"});
    order("set score_limit 50");
    ann.ask({.vote = {.mode = GameMode::CaptureTheFlag}});
    play(6s);
    EXPECT_TRUE(says(reloadWith("lobby = true"), "the match goes on"));
    order("start");
    EXPECT_EQ(ann.match().standing.mode, GameMode::CaptureTheFlag);
    EXPECT_EQ(ann.match().standing.scoreLimit, 6);
}

TEST_F(Operator, AStormLeavesItsWeaponsBehind) {
    const Session& ann = join({.name = "Ann"});
    order("mode storm");
    order("map crater");
    EXPECT_EQ(ann.arena()->shipWeaponCount, 4U);
    EXPECT_EQ(ann.arena()->rules.size(), 8U);
    order("mode ffa");
    EXPECT_EQ(ann.arena()->rules.size(), 4U);
}

TEST_F(Operator, ARangeIsBannedUnderOneSpelling) {
    EXPECT_TRUE(says(order("ban 192.0.2.77/24 1h"), "banned 192.0.2.0/24 for 1h"));
    EXPECT_TRUE(isSavedBan("192.0.2.255"));
    EXPECT_FALSE(isSavedBan("192.0.3.0"));
    for (const char* slip : {"ban 192.0.2.0/2", "ban 192.0.2.0/33", "ban 192.0.2.0/"})
        EXPECT_TRUE(says(order(slip), "error: the prefix of"));

    EXPECT_TRUE(says(order("unban 192.0.2.1"), "error: "));
    EXPECT_EQ(order("unban 192.0.2.1/24"), "unbanned 192.0.2.0/24");
    EXPECT_FALSE(isSavedBan("192.0.2.255"));
}

TEST_F(Operator, PlayersAreKickedByIdOrNameButNeverByGuess) {
    const Session& ann = join({.name = "Ann Lee"});
    const Session& impostor = join({.name = "3"});
    const Session& third = join({.name = "Ann"});

    EXPECT_TRUE(says(order("kick ann lee"), "error: that fits players 1, 3"));
    EXPECT_TRUE(says(order("kick Bob"), "error: no player is \"Bob\""));
    EXPECT_EQ(order("kick 3"), "kicked #3 Ann");
    EXPECT_EQ(order("KICK ann lee too loud"), "kicked #1 Ann Lee");

    EXPECT_EQ(third.endReason(), "You were kicked.");
    EXPECT_EQ(ann.endReason(), "You were kicked: too loud");
    EXPECT_EQ(impostor.state(), SessionState::Playing);
    EXPECT_EQ(order("kick \"3\""), "kicked #2 3");
}

TEST_F(Operator, ABanIsListedSavedAndEndsOnTime) {
    EXPECT_EQ(order("ban 192.0.2.1 2h griefing"), "banned 192.0.2.1 for 2h 0m");
    EXPECT_EQ(order("ban 192.0.2.2"), "banned 192.0.2.2 for good");
    EXPECT_TRUE(says(order("bans"), "192.0.2.1        2h 0m     griefing"));
    EXPECT_EQ(order("unban 192.0.2.2"), "unbanned 192.0.2.2");

    const BanList saved{folder.path()};
    EXPECT_EQ(saved.refusalFor("192.0.2.1", unixTime() + 90min),
              "You are banned from this server for 30m: griefing");
    EXPECT_FALSE(saved.refusalFor("192.0.2.1", unixTime() + 2h));
    EXPECT_FALSE(saved.refusalFor("192.0.2.2", unixTime()));
}

TEST_F(Operator, OnAFullDiskABanHoldsAndSaysThatItWasNotSavedAndNoDraftStays) {
    const std::string answer = orderOnAFullDisk("ban 192.0.2.1 rude");

    EXPECT_TRUE(answer.starts_with("banned 192.0.2.1 for good; it was not saved")) << answer;
    EXPECT_TRUE(says(answer, "bans.json: File too large"));
    EXPECT_TRUE(bans.refusalFor("192.0.2.1", unixTime()));
    EXPECT_TRUE(says(order("bans"), "rude; not saved"));
    for (const auto& file : std::filesystem::directory_iterator{folder.path()})
        EXPECT_FALSE(says(file.path().string(), "bans.json"));
}

TEST_F(Operator, ABanThatWasNotSavedOutlastsAReloadAndGoesWithTheNextSave) {
    order("ban 192.0.2.8");
    int count = 0;
    for (const char* next : {"ban 192.0.2.9", "unban 192.0.2.9", "reload"}) {
        const std::string address = "192.0.2." + std::to_string(++count);
        orderOnAFullDisk("ban " + address);
        folder.write("bans.json", folder.read("bans.json") + '\n');
        EXPECT_TRUE(says(orderOnAFullDisk("reload"), "the match goes on; some bans are still not saved"));
        EXPECT_TRUE(bans.refusalFor(address, unixTime()));
        EXPECT_FALSE(isSavedBan(address));

        EXPECT_FALSE(says(order(next), "not saved"));

        EXPECT_FALSE(says(order("bans"), "not saved"));
        EXPECT_TRUE(isSavedBan(address)) << next;
    }
}

TEST_F(Operator, OnAFullDiskOnlyABanThatWasNeverSavedCanBeLifted) {
    order("ban 192.0.2.1");
    orderOnAFullDisk("ban 192.0.2.2");

    EXPECT_TRUE(orderOnAFullDisk("unban 192.0.2.1").starts_with("error: cannot write"));
    EXPECT_EQ(orderOnAFullDisk("unban 192.0.2.2"), "unbanned 192.0.2.2");

    EXPECT_TRUE(bans.refusalFor("192.0.2.1", unixTime()));
    EXPECT_FALSE(bans.refusalFor("192.0.2.2", unixTime()));
}

TEST_F(Operator, TheMatchGoesOnAndABanHoldsWhileTheDiskIsSilent) {
    const std::string file = folder.file("bans.json");
    for (const std::string line : {"ban 192.0.2.1", "reload", "unban 192.0.2.1"}) {
        const std::string text =
            std::filesystem::exists(file) ? folder.read("bans.json") : std::string{emptyBanFile};
        std::filesystem::remove(file);
        ASSERT_EQ(mkfifo(file.c_str(), S_IRWXU), 0);

        EXPECT_FALSE(commands.attempt(line, now, unixTime())) << line;
        // It opens once the command has begun to read.
        std::ofstream disk{file};
        play();
        EXPECT_FALSE(commands.attempt(line, now, unixTime())) << line;
        EXPECT_TRUE(bans.refusalFor("192.0.2.1", unixTime())) << line;

        std::filesystem::remove(file);
        folder.write("bans.json", text);
        disk << text;
        disk.close();
        EXPECT_FALSE(order(line).starts_with("error")) << line;
    }
    EXPECT_FALSE(bans.refusalFor("192.0.2.1", unixTime()));
}

TEST_F(Operator, ADamagedBanFileIsRefusedAndKept) {
    order("ban 192.0.2.1");
    const std::string whole = folder.read("bans.json");
    for (const std::string& damaged : std::vector<std::string>{
             "", whole.substr(0, whole.size() / 2), "[]", R"({"version": 2, "bans": {}})",
             R"({"version": 1, "bans": []})", R"({"version": 1, "bans": {"Ann": {}}})",
             R"({"version": 1, "bans": {"192.0.2.1": {"until": -1}}})",
             R"({"version": 1, "bans": {"192.0.2.1": 7}})"}) {
        folder.write("bans.json", damaged);

        EXPECT_THROW(BanList{folder.path()}, InputError) << damaged;
        EXPECT_TRUE(says(order("ban 192.0.2.2"), "bans.json: cannot be used"));
        EXPECT_TRUE(says(order("reload"), "bans.json: cannot be used"));
        EXPECT_EQ(folder.read("bans.json"), damaged);
        EXPECT_TRUE(bans.refusalFor("192.0.2.1", unixTime()));
    }
}

TEST_F(Operator, ChatBotsSchemeAndMapReachThePlayers) {
    Session& player = join({});
    order("say back in {5}");
    EXPECT_EQ(player.takeChat().back().text, "back in {5}");

    order("bots 3");
    order("scheme delta");
    EXPECT_EQ(player.roster().size(), 4);
    EXPECT_EQ(host.connections().at(1).feed->scheme(), schemes::delta);

    EXPECT_EQ(order("map " + folder.write("my isle.raw", std::string(2 * 65 * 65, 1))),
              "the map is now my isle");
    EXPECT_EQ(player.arena()->mapName, "my isle");
    EXPECT_EQ(player.roster().size(), 4);
}

TEST_F(Operator, AFailedCommandSaysWhyAndLeavesTheMatchAlone) {
    const Session& player = join({});
    const Match* match = &host.match();
    ASSERT_EQ(mkfifo(folder.file("pipe.png").c_str(), S_IRWXU), 0);
    writeSettings("bots = 2\nweapons = 'lost.toml'");
    const std::map<std::string, std::string> cases{
        {"statsu", "the nearest is status"},
        {"kick", "usage: kick PLAYER [REASON]"},
        {"status\nshutdown", "expected one line"},
        {"bots 255", "255 players and bots"},
        {"scheme magic", "torque, delta, replay"},
        {"say " + std::string(201, 'x'), "200 characters"},
        {"ban 1 10min", "a duration such as"},
        {"ban 192.0.2.300", "no player is"},
        {"unban 192.0.2.1", "is not a banned address"},
        {"map " + folder.write("notes.txt", "xyzzy"), "is neither a built-in map"},
        {"map " + folder.write("notes.png", "xyzzy"), "is not a PNG image"},
        {"map " + folder.file("pipe.png"), "is not an ordinary file"},
        {"reload", "server.toml:3: weapons: "},
    };
    for (const auto& [line, words] : cases) {
        const std::string result = order(line);

        EXPECT_TRUE(result.starts_with("error: ")) << line;
        EXPECT_TRUE(says(result, words));
        EXPECT_FALSE(says(result, "xyzzy"));
        EXPECT_EQ(&host.match(), match);
    }
    EXPECT_EQ(player.state(), SessionState::Playing);
    EXPECT_EQ(player.roster().size(), 1);
}

TEST_F(Operator, AReloadAppliesWhatItCanAndNamesTheRest) {
    const Session& player = join({});
    order("map canyon");
    order("bots 2");
    const auto arena = player.arena();

    EXPECT_EQ(reloadWith("name = 'Filed'\npassword = 'xyzzy'\nport = 1\nmax_players = 2\ntick_ms = 32"),
              "reloaded; applied: password, max_players; the match goes on; needs a restart: port");

    EXPECT_EQ(player.arena(), arena);
    EXPECT_EQ(player.roster().size(), 3);
    EXPECT_EQ(join({}).state(), SessionState::Ended);
    EXPECT_EQ(join({.password = "xyzzy"}).serverName(), "Flagged");
    EXPECT_TRUE(says(join({.password = "xyzzy"}).endReason(), "full"));
    EXPECT_EQ(order("reload"), "reloaded; the match goes on; needs a restart: port");
    EXPECT_FALSE(says(order("status") + folder.read("log"), "xyzzy"));
}

TEST_F(Operator, AReloadInTheMiddleOfASaveIsRefusedAndChangesNothing) {
    const std::map<std::string, std::string> whole{
        {"server.toml", "map = 'pit.pgm'\nweapons = 'arms.toml'\nmax_players = 16\npassword = 'xyzzy'\n"},
        {"arms.toml", "[weapon.dart]\nlifetime = 5006\nturn_rate = 90\n"},
        {"pit.pgm", "P2 2 2 9 1 2 3 4"},
        {"bans.json", R"({"version": 1, "bans": {"192.0.2.9": {}}})"}};
    for (const auto& [name, text] : whole) folder.write(name, text);
    ASSERT_TRUE(order("reload").starts_with("reloaded"));
    const Match* match = &host.match();

    for (const auto& [name, text] : whole) {
        const std::size_t cut = std::min(text.size() - 2, text.find("6\n"));
        for (const std::string& part : {std::string{}, std::string{" \r\n"}, text.substr(0, cut)}) {
            folder.write(name, part);
            const std::string answer = order("reload");
            EXPECT_TRUE(answer.starts_with("error: ")) << name << ": " << part;
            EXPECT_TRUE(says(answer, name));
        }
        std::filesystem::remove(folder.file(name));
        EXPECT_TRUE(order("reload").starts_with("error: ")) << name;
        folder.write(name, text);
    }

    EXPECT_EQ(&host.match(), match);
    EXPECT_EQ(host.options().password, "xyzzy");
    EXPECT_TRUE(bans.refusalFor("192.0.2.9", unixTime()));
    EXPECT_EQ(order("reload"), "reloaded; the match goes on");
}

TEST_F(Operator, AReloadSaysWhenItTakesThePasswordAwayOrDoubtsTheBans) {
    reloadWith("password = 'xyzzy'\n");
    EXPECT_TRUE(says(reloadWith(""), "anyone may now join"));

    folder.write("bans.json", R"({"version": 1, "bans": {"192.0.2.9": {"untill": 5}}})");
    EXPECT_TRUE(says(order("reload"), "bans.json has warnings"));
    EXPECT_TRUE(says(order("bans"), "warning: bans.json: 192.0.2.9: \"untill\""));
}

TEST_F(Operator, StatingADefaultOrRespellingAValueChangesNothing) {
    folder.write("arms.toml", "[weapon.dart]");
    reloadWith("weapons = 'arms.toml'\nrotation = ['flat', 'canyon']\nseed = 7\n");
    order("map canyon");

    folder.write("server.toml",
                 "map = 'Flat'\nweapons = './arms.toml'\nrotation = 'FLAT, canyon'\nseed = '007'\n"
                 "turrets = true\nmode = 'FFA'\nbot_skill = 'Normal'\nswarm_weapon = 'GUIDED'\n"
                 "score_limit = '15.0'\nintermission = '8.00'\nmax_players = '032'\npassword = ''\n");

    EXPECT_EQ(order("reload"), "reloaded; the match goes on");
}

TEST_F(Operator, WhatACommandSetStaysUntilItsKeyChanges) {
    order("bots 2");
    reloadWith("timeout = 20");
    EXPECT_EQ(host.options().match.bots, 2);

    reloadWith("bots = 3");
    order("reload");
    EXPECT_EQ(host.options().match.bots, 3);
}

TEST_F(Operator, NewRulesOrWeaponsRestartTheMatchOnTheSameMap) {
    const Session& player = join({});
    order("map canyon");
    folder.write("weapons.toml", "[weapon.dart]\nmuzzle_velocity = 140");

    EXPECT_TRUE(says(reloadWith("score_limit = 3"), "a new match has begun"));
    EXPECT_EQ(host.match().rules().scoreLimit, 3);

    reloadWith("tick_ms = 16\nweapons = 'weapons.toml'");
    folder.write("weapons.toml", "[weapon.dart]\nmuzzle_velocity = 150");
    EXPECT_EQ(order("reload"), "reloaded; a new match has begun");
    play(5s);

    EXPECT_EQ(player.state(), SessionState::Playing);
    EXPECT_EQ(player.arena()->mapName, "canyon");
    EXPECT_EQ(player.arena()->tickMs, 16);
    EXPECT_EQ(player.arena()->rules.back().weapon.muzzleVelocity, 150);
}

}  // namespace
}  // namespace seeker

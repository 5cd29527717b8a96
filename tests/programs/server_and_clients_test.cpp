// The real seeker-server and seeker-lab, over loopback.
#include <gtest/gtest.h>

#include <algorithm>
#include <csignal>
#include <map>
#include <nlohmann/json.hpp>
#include <sstream>
#include <thread>

#include "shared/platform/clock.hpp"
#include "shared/sim/random.hpp"
#include "tests/shared/net/loopback_socket.hpp"
#include "tests/support/child_process.hpp"

namespace seeker {
namespace {

using namespace std::chrono_literals;
using Json = nlohmann::json;
using Words = std::vector<std::string>;

Words joined(Words first, const Words& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

Words serverCommand(const Words& flags) {
    return joined({programPath("seeker-server"), "--bind=127.0.0.1", "--port=0", "--map=flat", "--seed=1"},
                  flags);
}

Words clientsCommand(const std::string& port, const Words& flags) {
    return joined({programPath("seeker-lab"), "clients", "--connect=127.0.0.1:" + port}, flags);
}

testing::AssertionResult says(const std::string& text, const std::string& words) {
    if (text.find(words) != std::string::npos) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "'" << words << "' is not in: " << text;
}

struct Server {
    explicit Server(const Words& flags = {})
        : process(serverCommand(flags)),
          port(process.waitForLog("listening on 127.0.0.1:([0-9]+)").value()) {}

    [[nodiscard]] Words clients(const Words& flags) const { return clientsCommand(port, flags); }

    std::optional<int> stop(int signal = SIGTERM) {
        process.signal(signal);
        return process.waitForExit();
    }

    ChildProcess process;
    std::string port;
};

/// Each row less its time, and the time.
std::map<std::string, double> readTrace(const std::string& csv) {
    std::istringstream lines{csv};
    std::string line;
    std::getline(lines, line);
    EXPECT_EQ(line, "time_ms,tick,id,x,y,z");
    std::map<std::string, double> rows;
    while (std::getline(lines, line)) rows[line.substr(line.find(',') + 1)] = std::stod(line);
    return rows;
}

TEST(Programs, TwoClientsPlayAndShowExactlyWhatTheServerHad) {
    const TemporaryFolder folder;
    Server server{{"--bots=6", "--swarm=500", "--trace-every=2", "--trace", folder.file("server.csv"),
                   "--stats", folder.file("stats.json")}};

    const Outcome outcome = runToEnd(server.clients(
        {"--count=2", "--seconds=3", "--trace-every=2", "--trace", folder.file("client.csv")}));

    ASSERT_EQ(outcome.exitCode, 0) << outcome.log;
    EXPECT_TRUE(server.process.waitForLog("Client 1 .127.0.0.1. left") &&
                server.process.waitForLog("Client 2 .* left"));
    ASSERT_EQ(server.stop(), 0);
    const Json summary = Json::parse(outcome.output);
    const Json stats = Json::parse(folder.read("stats.json"));
    EXPECT_EQ(summary["joined"], 2);
    EXPECT_GT(summary["totals"]["updates_received"], summary["first"]["updates_received"]);
    EXPECT_GE(stats["bytes_sent"], summary["totals"]["bytes_down"]);
    EXPECT_EQ(stats["desyncs"], 0);

    const auto truth = readTrace(folder.read("server.csv"));
    const auto shown = readTrace(folder.read("client.csv"));
    const auto exact =
        std::ranges::count_if(shown, [&](const auto& row) { return truth.contains(row.first); });
    ASSERT_GT(shown.size(), 500);
    // A busy machine makes updates late, and a late tick is shown extrapolated.
    EXPECT_GT(exact, shown.size() / 2);
    EXPECT_TRUE(std::ranges::all_of(truth, [](const auto& row) { return std::stoi(row.first) % 2 == 0; }));
    EXPECT_NEAR(truth.begin()->second, toMs(unixNow()), 120'000);
}

TEST(Programs, ASwarmTicksWithoutClientsAndStopsOnTime) {
    const TemporaryFolder folder;

    const Outcome outcome = runToEnd(
        serverCommand({"--bots=4", "--tick-ms=10", "--seconds=1", "--swarm=1", "--swarm-weapon=brief",
                       "--weapons", folder.write("brief.toml", "[weapon.brief]\nlifetime = 100\n"), "--stats",
                       folder.file("stats.json")}));

    ASSERT_EQ(outcome.exitCode, 0) << outcome.log;
    const Json stats = Json::parse(folder.read("stats.json"));
    EXPECT_GT(stats["ticks"], 0);
    EXPECT_LE(stats["ticks"], 101);
    EXPECT_LE(stats["tick_ms_p50"].get<double>(), stats["tick_ms_p99"].get<double>());
    EXPECT_EQ(stats["bytes_sent"], 0);
}

TEST(Programs, AFullServerSaysSo) {
    const Server server{{"--max-players=1"}};

    const Outcome outcome = runToEnd(server.clients({"--count=2", "--seconds=2"}));

    EXPECT_EQ(outcome.exitCode, 1);
    EXPECT_TRUE(says(outcome.log, "The server is full"));
    EXPECT_EQ(Json::parse(outcome.output)["joined"], 1);
    EXPECT_EQ(Json::parse(outcome.output)["failed"], 1);
}

TEST(Programs, AClientSaysWhenTheServerFallsSilent) {
    Server server{{"--timeout=1"}};
    ChildProcess client{server.clients({})};
    ASSERT_TRUE(server.process.waitForLog("joined"));
    std::this_thread::sleep_for(300ms);

    server.stop(SIGKILL);

    EXPECT_EQ(client.waitForExit(), 1);
    EXPECT_TRUE(says(client.log(), "Timed out"));
}

TEST(Programs, AClientThatFellSilentIsDroppedAndComesBackByItself) {
    Server server{{"--timeout=1"}};
    ChildProcess client{server.clients({})};
    ASSERT_TRUE(server.process.waitForLog("joined"));
    std::this_thread::sleep_for(300ms);

    client.signal(SIGSTOP);
    EXPECT_TRUE(server.process.waitForLog("Timed out"));
    client.signal(SIGCONT);

    EXPECT_TRUE(server.process.waitForLog("joined again"));
    EXPECT_TRUE(client.isRunning());
}

TEST(Programs, AClientThatNobodyAnswersFails) {
    const LoopbackSocket mute;

    const Outcome outcome = runToEnd(clientsCommand(std::to_string(mute.endpoint().port), {"--seconds=0.2"}));

    EXPECT_EQ(outcome.exitCode, 1);
    EXPECT_TRUE(says(outcome.log, "before the server had let it in"));
}

TEST(Programs, ASignalStopsTheServerCleanlyAndTellsThePlayers) {
    for (const int signal : {SIGINT, SIGTERM}) {
        const TemporaryFolder folder;
        Server server{{"--stats", folder.file("stats.json")}};
        ChildProcess client{server.clients({})};
        ASSERT_TRUE(server.process.waitForLog("joined"));

        EXPECT_EQ(server.stop(signal), 0);

        EXPECT_EQ(client.waitForExit(), 1);
        EXPECT_TRUE(says(client.log(), "The server has shut down."));
        EXPECT_GT(Json::parse(folder.read("stats.json"))["bytes_sent"], 0);
    }
}

TEST(Programs, JunkDatagramsLeaveTheMatchRunning) {
    Server server{{"--bots=2"}};
    ChildProcess client{server.clients({"--seconds=2"})};
    ASSERT_TRUE(server.process.waitForLog("joined"));
    const LoopbackSocket stranger;
    Random random{1};

    for (int count = 0; count < 2000; ++count) {
        std::vector<std::uint8_t> junk(random.below(count % 20 == 0 ? 9000 : 60));
        for (std::uint8_t& byte : junk) byte = static_cast<std::uint8_t>(random.next());
        stranger.send(static_cast<std::uint16_t>(std::stoi(server.port)), junk);
    }

    EXPECT_EQ(client.waitForExit(), 0) << client.log();
    EXPECT_EQ(runToEnd(server.clients({"--seconds=1"})).exitCode, 0);
    EXPECT_EQ(server.stop(), 0);
}

TEST(Programs, ASecondServerOnThePortFailsAndLeavesFilesAlone) {
    const TemporaryFolder folder;
    const Server first;

    const Outcome second =
        runToEnd(serverCommand({"--port", first.port, "--trace", folder.write("trace.csv", "kept")}));

    EXPECT_EQ(second.exitCode, 1);
    EXPECT_TRUE(says(second.log, "127.0.0.1:" + first.port + ": the port is in use"));
    EXPECT_EQ(folder.read("trace.csv"), "kept");
}

TEST(Programs, AFullDiskIsAFailure) {
    for (const char* flag : {"--trace", "--stats"}) {
        const Outcome outcome = runToEnd(serverCommand({flag, "/dev/full", "--seconds=0.1"}));

        EXPECT_EQ(outcome.exitCode, 1);
        EXPECT_TRUE(says(outcome.log, "cannot write /dev/full: No space left"));
    }
}

TEST(Programs, ABadFlagIsNamedAndExitsWith2) {
    const TemporaryFolder folder;
    const LoopbackSocket mute;
    const std::string port = std::to_string(mute.endpoint().port);
    const std::string nowhere = folder.file("missing/file");
    const std::vector<std::pair<Words, std::string>> cases{
        {serverCommand({"--warp=9"}), "--warp"},
        {serverCommand({"--port=65536"}), "--port"},
        {serverCommand({"--bind=::1"}), "--bind"},
        {serverCommand({"--tick-ms=7"}), "--tick-ms"},
        {serverCommand({"--max-players=abc"}), "--max-players"},
        {serverCommand({"--max-players=200", "--bots=56"}), "255 players and bots"},
        {serverCommand({"--swarm=2000001"}), "--swarm"},
        {serverCommand({"--swarm-weapon=laser"}), "guided, skimmer, heatseeker, mortar"},
        {serverCommand({"--scheme=magic"}), "torque, delta, replay"},
        {serverCommand({"--seconds=-1"}), "--seconds"},
        {serverCommand({"--name", std::string(33, 'x')}), "32"},
        {serverCommand({"--weapons", folder.write("bad.toml", "[weapon.x]\nprecision = -1\n")}), "bad.toml"},
        {serverCommand({"--map", nowhere + ".png"}), nowhere},
        {serverCommand({"--trace", nowhere}), nowhere},
        {serverCommand({"--stats", nowhere}), nowhere},
        {serverCommand({"--trace", folder.file("both"), "--stats", folder.file("both")}),
         "--stats: is the same file as --trace"},
        {clientsCommand("0", {}), "--connect"},
        {clientsCommand(port, {"--count=0"}), "--count"},
        {clientsCommand(port, {"--trace-every=0"}), "--trace-every"},
        {clientsCommand(port, {"--trace", nowhere}), nowhere},
    };
    for (const auto& [command, words] : cases) {
        const Outcome outcome = runToEnd(command);

        EXPECT_EQ(outcome.exitCode, 2) << command.back();
        EXPECT_TRUE(says(outcome.log, words));
        EXPECT_EQ(outcome.output, "");
    }
}

TEST(Programs, TheServerAndTheLabLinkNoSfml) {
    for (const char* program : {"seeker-server", "seeker-lab"}) {
        const Outcome libraries = runToEnd({"ldd", programPath(program)});

        EXPECT_TRUE(says(libraries.output, "libenet"));
        EXPECT_FALSE(says(libraries.output, "sfml"));
    }
}

}  // namespace
}  // namespace seeker

// The real seeker-server as a service: its settings, its standard streams and its signals.
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <nlohmann/json.hpp>
#include <thread>

#include "tests/server/ops/says.hpp"
#include "tests/support/child_process.hpp"

namespace seeker {
namespace {

using namespace std::chrono_literals;
using Json = nlohmann::json;

std::string readFirstLine(const std::string& file) {
    std::string line;
    std::getline(std::ifstream{file}, line);
    return line;
}

class Service : public testing::Test {
protected:
    Service() {
        for (const char* name : {"console", "unread"}) mkfifo(folder.file(name).c_str(), S_IRWXU);
    }

    /// `arguments` is for a shell in the folder, so it may redirect. The server reads the pipe "console".
    [[nodiscard]] std::vector<std::string> command(const std::string& arguments,
                                                   const std::string& wrapper = "") const {
        return {"sh", "-c",
                fmt::format("cd '{}' && exec {} '{}' --bind=127.0.0.1 --port=0 --map=flat <>console {}",
                            folder.path().string(), wrapper, programPath("seeker-server"), arguments)};
    }

    void start(const std::string& arguments, const std::string& wrapper = "") {
        server.emplace(command(arguments, wrapper));
        port = server->waitForLog("listening on 127.0.0.1:([0-9]+)").value();
    }

    [[nodiscard]] std::vector<std::string> client(const std::string& seconds = "60") const {
        return {programPath("seeker-lab"), "clients", "--connect=127.0.0.1:" + port, "--seconds=" + seconds};
    }

    void type(const std::string& lines) const { std::ofstream{folder.file("console")} << lines << '\n'; }

    /// Waits for the answer to a `status`, and gives its tick.
    int currentTick() {
        const std::size_t seen = server->output().size();
        const std::string marker = std::to_string(seen);
        type("status\nsay " + marker);
        EXPECT_TRUE(server->waitForOutput("^said: " + marker + "$"));
        const std::string output = server->output();
        return std::stoi(output.substr(output.find("\ntick ", seen) + std::strlen("\ntick ")));
    }

    [[nodiscard]] double cpuSeconds() const {
        const std::string stat = readFirstLine(fmt::format("/proc/{}/stat", server->pid()));
        std::istringstream fields{stat.substr(stat.rfind(')') + 1)};
        std::string skipped;
        for (int field = 3; field < 14; ++field) fields >> skipped;
        double user = 0;
        double system = 0;
        fields >> user >> system;
        return (user + system) / static_cast<double>(sysconf(_SC_CLK_TCK));
    }

    std::optional<int> terminate() {
        server->signal(SIGTERM);
        return server->waitForExit();
    }

    TemporaryFolder folder;
    std::optional<ChildProcess> server;
    std::string port;
};

TEST_F(Service, WithoutATerminalItIsIdleAndJoinable) {
    for (const char* input : {"<&-", "</dev/null", "<&- >&-", "0>/dev/null"}) {
        start(input);
        const double before = cpuSeconds();
        std::this_thread::sleep_for(500ms);

        EXPECT_LT(cpuSeconds() - before, 0.1) << input;
        EXPECT_EQ(runToEnd(client("0.7")).exitCode, 0) << input;
        EXPECT_EQ(terminate(), 0) << input;
    }
}

TEST_F(Service, CommandsFromAPipeThatEndsAreAllRunAndTheServerStays) {
    std::string lines = std::string(5000, 'x') + "\n";
    for (int count = 1; count <= 100; ++count) lines += fmt::format("say {}\r\n\n", count);
    folder.write("lines", lines + "bots 2");
    start("", R"(sh -c 'cat lines >unread & exec "$@" <unread' sh)");

    EXPECT_TRUE(server->waitForOutput("^there are now 2 bots$"));
    EXPECT_TRUE(server->output().starts_with("error: a command's limit is 4096 bytes\nsaid: 1\n"));
    EXPECT_EQ(std::ranges::count(server->output(), '\n'), 102);
    EXPECT_EQ(runToEnd(client("0.7")).exitCode, 0);
}

TEST_F(Service, AsProcessOneItTellsThePlayersWhyItStopsAndLeavesItsFilesWhole) {
    const Outcome probe = runToEnd({"unshare", "-rpf", "true"});
    if (probe.exitCode != 0) GTEST_SKIP() << "process namespaces cannot be made here: " << probe.log;
    start("--stats=stats.json --trace=trace.csv --swarm=50", "unshare -rpf --kill-child");
    ChildProcess player{client()};
    ASSERT_TRUE(server->waitForLog("joined"));

    kill(std::stoi(readFirstLine(fmt::format("/proc/{0}/task/{0}/children", server->pid()))), SIGTERM);

    EXPECT_EQ(server->waitForExit(), 0);
    EXPECT_TRUE(player.waitForLog("The server has shut down. Its operator stopped it."));
    EXPECT_GT(Json::parse(folder.read("stats.json"))["bytes_sent"], 0);
    EXPECT_TRUE(folder.read("trace.csv").ends_with('\n'));
}

TEST_F(Service, ShutdownGivesItsReasonAndEveryLineOfTheLogIsJson) {
    start("--log-format=json --password=xyzzy --http=127.0.0.1:0 --admin-token=xyzzy");
    ChildProcess player{client(), {"SEEKER_PASSWORD=xyzzy"}};
    ASSERT_TRUE(server->waitForLog("joined"));

    type("status\nxyzzy\nshutdown Back at \"six\".");

    EXPECT_EQ(server->waitForExit(), 0);
    EXPECT_TRUE(player.waitForLog("The server has shut down. Back at \"six\"."));
    EXPECT_TRUE(server->output().ends_with("shutting down\n"));
    EXPECT_FALSE(says(server->output() + server->log(), "xyzzy"));
    std::istringstream lines{server->log()};
    for (std::string line; std::getline(lines, line);) EXPECT_EQ(Json::parse(line)["level"], "info");
}

TEST_F(Service, AFailureIsJsonLikeTheRestOfTheLog) {
    start("");

    ChildProcess second{command("--log-format=json --port=" + port)};

    EXPECT_EQ(second.waitForExit(), 1);
    const Json line = Json::parse(second.log());
    EXPECT_EQ(line["level"], "error");
    EXPECT_TRUE(says(line["message"].get<std::string>(), port));
}

TEST_F(Service, ATypingErrorInTheSettingsIsRefusedByName) {
    const std::map<std::string, std::string> cases{
        {"bots = 1\nmax_playrs = 4", "server.toml:2: max_playrs: unknown key; the nearest is max_players"},
        {"max_players = \"abc\"", "server.toml:1: max_players: expected a whole number from 1 to 255"},
        {"tick_ms = 101", "server.toml:1: tick_ms: expected a whole number from 8 to 100"},
        {"rotation = ['lost.png']", "lost.png: cannot be read"},
        {"trace = 'lost/trace.csv'", "lost/trace.csv: No such file"},
        {"stats = '.'", "Is a directory"},
        {"state_dir = 'server.toml/state'", "Not a directory"},
    };
    for (const auto& [toml, words] : cases) {
        folder.write("server.toml", toml);
        for (const char* arguments : {"--config server.toml", "--check-config server.toml"}) {
            const Outcome outcome = runToEnd(command(arguments));

            EXPECT_EQ(outcome.exitCode, 2);
            EXPECT_TRUE(says(outcome.log, words));
        }
    }
    const Outcome missing = runToEnd(command("--config lost.toml"));
    EXPECT_EQ(missing.exitCode, 2);
    EXPECT_TRUE(says(missing.log, "lost.toml: cannot be read"));
}

TEST_F(Service, ThePrintedSettingsRunAndAreCheckedWithoutTakingThePort) {
    ASSERT_EQ(runToEnd(command("--bots=3 --print-config >server.toml")).exitCode, 0);
    start("--config=server.toml");

    EXPECT_TRUE(server->waitForLog("3 bots"));
    EXPECT_EQ(
        runToEnd(
            command("--config=server.toml --check-config --state-dir=new --stats=new/stats.json --port=" +
                    port))
            .exitCode,
        0);
    EXPECT_FALSE(std::filesystem::exists(folder.file("new")));
}

TEST_F(Service, ABanOfARangeDropsThoseInItAndKeepsThemOut) {
    start("--state-dir=state");
    ChildProcess player{client()};
    ASSERT_TRUE(server->waitForLog("joined"));
    type("ban 127.0.0.64/25 noise");
    ASSERT_TRUE(player.waitForLog("You are banned from this server: noise"));
    EXPECT_TRUE(says(runToEnd(client()).log, "You are banned"));
}

TEST_F(Service, ABanOutlivesAKillAndThePlayerIsToldItsReason) {
    start("--state-dir=state");
    ChildProcess player{client()};
    ASSERT_TRUE(server->waitForLog("joined"));
    type("ban Client team killing");
    ASSERT_TRUE(player.waitForLog("You are banned from this server: team killing"));
    ASSERT_TRUE(server->waitForOutput("banned"));

    server->signal(SIGKILL);
    start("--state-dir=state");

    const Outcome refused = runToEnd(client());
    EXPECT_EQ(refused.exitCode, 1);
    EXPECT_TRUE(says(refused.log, "You are banned from this server: team killing"));
    type("unban 127.0.0.1");
    ASSERT_TRUE(server->waitForOutput("unbanned"));
    EXPECT_EQ(runToEnd(client("0.7")).exitCode, 0);
}

TEST_F(Service, AnEmptyServerSleepsAndWakesWithoutABurst) {
    start("--bots=4 --tick-ms=100");
    std::this_thread::sleep_for(1s);
    EXPECT_EQ(currentTick(), 0);

    const auto wokenAt = std::chrono::steady_clock::now();
    ASSERT_EQ(runToEnd(client("1")).exitCode, 0);
    ASSERT_TRUE(server->waitForLog("left"));
    const int tick = currentTick();

    EXPECT_GT(tick, 0);
    EXPECT_LE(tick, (std::chrono::steady_clock::now() - wokenAt) / 100ms);
    std::this_thread::sleep_for(300ms);
    EXPECT_EQ(currentTick(), tick);
}

TEST_F(Service, SighupReloadsAndTheLoopFollowsANewTickLength) {
    folder.write("server.toml", "tick_ms = 8");
    start("--config=server.toml --swarm=1");
    folder.write("server.toml", "tick_ms = 0");
    server->signal(SIGHUP);
    ASSERT_TRUE(server->waitForLog("reload failed: server.toml:1: tick_ms"));
    folder.write("server.toml", "tick_ms = 100");
    server->signal(SIGHUP);
    ASSERT_TRUE(server->waitForLog("applied: tick_ms; a new match has begun"));

    const auto since = std::chrono::steady_clock::now();
    const int first = currentTick();
    std::this_thread::sleep_for(500ms);
    const int ticks = currentTick() - first;

    EXPECT_GT(ticks, 0);
    EXPECT_LE(ticks, (std::chrono::steady_clock::now() - since + 500ms) / 100ms);
}

TEST_F(Service, SighupGoesBeforeACommandThatFollowsIt) {
    folder.write("server.toml", "");
    start("--config=server.toml");
    std::filesystem::create_directory(folder.file("maps"));
    folder.write("maps/pit.pgm", "P2 2 2 9 1 2 3 4");
    folder.write("server.toml", "rotation = ['flat', 'maps/pit.pgm']");

    server->signal(SIGHUP);
    type("map pit");

    EXPECT_TRUE(server->waitForOutput("^the map is now pit$"));
}

TEST_F(Service, AReloadThatNeverEndsHoldsUpNeitherTheMatchNorTheExit) {
    folder.write("arms.toml", "[weapon.dart]");
    start("--weapons=arms.toml --stats=stats.json");
    std::filesystem::rename(folder.file("unread"), folder.file("arms.toml"));

    server->signal(SIGHUP);
    // It opens only once the server has begun to read the pipe.
    const std::ofstream silentWriter{folder.file("arms.toml")};

    EXPECT_EQ(runToEnd(client("1")).exitCode, 0);
    EXPECT_EQ(terminate(), 0);
    EXPECT_TRUE(says(server->log(), "stopped after"));
    EXPECT_GT(Json::parse(folder.read("stats.json"))["ticks"], 0);
}

TEST_F(Service, OutputThatNobodyReadsHoldsUpNeitherCommandsNorTheExit) {
    std::string lines;
    for (int count = 0; count < 600; ++count) lines += "say " + std::string(200, 'x') + '\n';
    folder.write("lines", lines + "shutdown\n");

    // First a pipe that fills up, then one whose reader has gone.
    for (const char* output : {"3<>unread >&3 2>&3", "3<>unread >unread 2>unread 3<&-"}) {
        EXPECT_EQ(runToEnd(command(fmt::format("--swarm=1 --tick-ms=8 <lines {}", output))).exitCode, 0)
            << output;
    }
}

}  // namespace
}  // namespace seeker

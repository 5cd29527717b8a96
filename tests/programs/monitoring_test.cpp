// The real seeker-server as a scraper, an operator and an Agones sidecar see it, over loopback.
#include "server/ops/monitoring.hpp"

#include <gtest/gtest.h>
#include <httplib.h>

#include <csignal>
#include <list>
#include <nlohmann/json.hpp>

#include "server/host/command_queue.hpp"
#include "server/host/host.hpp"
#include "server/host/settings.hpp"
#include "shared/net/enet_transport.hpp"
#include "shared/platform/clock.hpp"
#include "tests/programs/watched_server.hpp"
#include "tests/server/ops/says.hpp"

namespace seeker {
namespace {

using namespace std::chrono_literals;

/// A TCP socket on loopback. Until it connects, it only holds a port on which nothing answers.
class TcpSocket {
public:
    TcpSocket() {
        sockaddr_in address = loopback(0);
        socklen_t size = sizeof address;
        EXPECT_EQ(bind(socket_, reinterpret_cast<sockaddr*>(&address), size), 0);
        getsockname(socket_, reinterpret_cast<sockaddr*>(&address), &size);
        port_ = ntohs(address.sin_port);
        // So that a stand-in can listen there later.
        const int yes = 1;
        setsockopt(socket_, SOL_SOCKET, SO_REUSEPORT, &yes, sizeof yes);
    }
    TcpSocket(int port, std::string_view bytes) {
        const sockaddr_in address = loopback(port);
        EXPECT_EQ(connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address), 0);
        EXPECT_TRUE(send(bytes));
    }
    ~TcpSocket() { close(socket_); }
    TcpSocket(const TcpSocket&) = delete;
    TcpSocket& operator=(const TcpSocket&) = delete;

    [[nodiscard]] int port() const { return port_; }
    void listenButNeverAnswer() const { listen(socket_, 8); }
    [[nodiscard]] bool send(std::string_view bytes) const {
        return ::send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL) == std::ssize(bytes);
    }
    [[nodiscard]] std::string statusCode() const {
        std::string start(std::string_view{"HTTP/1.1 200"}.size(), ' ');
        recv(socket_, start.data(), start.size(), MSG_WAITALL);
        return start.substr(start.size() - 3);
    }

private:
    static sockaddr_in loopback(int port) {
        return {AF_INET, htons(static_cast<std::uint16_t>(port)), {htonl(INADDR_LOOPBACK)}};
    }

    int socket_ = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    int port_ = 0;
};

/// Stands in for Agones, and notes the calls that it accepts.
class Sidecar {
public:
    explicit Sidecar(int port, int refusals = 0) : refusals_(refusals) {
        server_.Post(".*", [this](const httplib::Request& request, httplib::Response& response) {
            EXPECT_EQ(request.body, "{}");
            EXPECT_EQ(request.get_header_value("Content-Type"), "application/json");
            const std::scoped_lock lock{mutex_};
            if (request.path == "/health") {
                ++healthCount_;
            } else if (refusals_-- > 0) {
                response.status = 503;
            } else {
                stages_.push_back(request.path);
            }
        });
        server_.Get("/gameserver", [this](const httplib::Request&, httplib::Response& response) {
            const nlohmann::json status{{"state", isAllocated_ ? "Allocated" : "Ready"},
                                        {"address", "127.0.0.1"}};
            const nlohmann::json gameServer{{"object_meta", {{"name", "Allocated"}}}, {"status", status}};
            response.set_content(++pollCount_ == 1 ? "{" : gameServer.dump(), "application/json");
        });
        if (!server_.bind_to_port("127.0.0.1", port)) throw std::runtime_error("the sidecar has no port");
        thread_ = std::thread{[this] { server_.listen_after_bind(); }};
        eventually([this] { return server_.is_running(); });
    }
    ~Sidecar() {
        server_.stop();
        thread_.join();
    }

    /// As a matchmaker does, behind the server's back.
    void allocate() { isAllocated_ = true; }
    /// The first answer is damaged.
    [[nodiscard]] int pollCount() const { return pollCount_; }
    [[nodiscard]] int healthCount() const { return healthCount_; }
    /// The calls other than /health, once there are this many.
    [[nodiscard]] Words stages(std::size_t count) {
        Words seen;
        eventually([&] {
            const std::scoped_lock lock{mutex_};
            seen = stages_;
            return seen.size() >= count;
        });
        return seen;
    }

private:
    httplib::Server server_;
    std::mutex mutex_;
    int refusals_;
    Words stages_;
    std::atomic<int> healthCount_ = 0;
    std::atomic<int> pollCount_ = 0;
    std::atomic<bool> isAllocated_ = false;
    std::thread thread_;
};

Words agonesAt(const TcpSocket& reserved) {
    return {"AGONES_SDK_HTTP_PORT=" + std::to_string(reserved.port())};
}

TEST(Http, MetricsFollowAMatchAndCountersOutliveMapsAndPlayers) {
    const WatchedServer server{{"--bots=2", "--swarm=50", "--admin-token", token}};
    ChildProcess player{server.player("--link=delay 30ms loss 10%")};
    ASSERT_TRUE(server.reaches("seeker_lost_datagrams_total", 3));
    ASSERT_TRUE(server.reaches("seeker_round_trip_seconds_count", 1));
    EXPECT_TRUE(server.reaches("seeker_projectiles", 1));
    EXPECT_EQ(server.metric("seeker_players"), 1);
    EXPECT_EQ(server.metric("seeker_bots"), 2);
    EXPECT_EQ(server.metric("seeker_desyncs_total"), 0);
    EXPECT_EQ(server.metric(R"(seeker_round_trip_seconds_bucket{le="0.025"})"), 0);
    EXPECT_GT(server.status()["players"][0]["ping_ms"], 25);

    std::map<std::string, double> before;
    for (const char* name : {"seeker_lost_datagrams_total", "seeker_delivered_datagrams_total",
                             "seeker_sent_bytes_total", "seeker_received_bytes_total",
                             "seeker_tick_duration_seconds_count", "seeker_tick_duration_seconds_sum"}) {
        before[name] = server.metric(name);
        EXPECT_GT(before[name], 0) << name;
    }
    ASSERT_EQ(server.command("map canyon").status, 200);
    ASSERT_TRUE(server.reaches("seeker_delivered_datagrams_total",
                               server.metric("seeker_delivered_datagrams_total") + 5));
    player.signal(SIGTERM);
    ASSERT_TRUE(eventually([&] { return server.metric("seeker_players") == 0; }));

    for (const auto& [name, value] : before) EXPECT_GE(server.metric(name), value) << name;
    EXPECT_LT(server.metric("seeker_delivered_datagrams_total"), server.metric("seeker_sent_bytes_total"));
    EXPECT_EQ(server.metric("seeker_joins_total"), 1);
}

TEST(Http, CommandsAreOffWithoutAToken) {
    const WatchedServer server;

    EXPECT_EQ(server.command("status").status, 403);
    EXPECT_EQ(server.command("status", "").status, 403);
    EXPECT_EQ(server.get("/healthz").status, 200);
    EXPECT_EQ(server.get("/elsewhere").status, 404);
}

TEST(Http, OnlyTheWholeTokenRunsACommandAndNoSecretShows) {
    WatchedServer server{{"--password=open-sesame"}, {std::string{"SEEKER_ADMIN_TOKEN="} + token}};

    for (const std::string& wrong : Words{"", "a-token", std::string{token} + "s", "open-sesame"}) {
        EXPECT_EQ(server.command("map hills", wrong).status, 401) << wrong;
    }
    EXPECT_EQ(server.status()["map"], "flat");
    EXPECT_EQ(server.command("map canyon\n").status, 200);
    EXPECT_EQ(server.status()["map"], "canyon");
    for (const char* failing : {"", "dance", "map nowhere", "status\nshutdown"}) {
        EXPECT_EQ(server.command(failing).status, 400) << failing;
    }

    std::string shown =
        server.get("/status").body + server.get("/metrics").body + server.command("status").body;
    EXPECT_EQ(server.command("shutdown").status, 200);
    EXPECT_EQ(server.process.waitForExit(), 0);
    shown += server.process.log() + server.process.output();
    EXPECT_EQ(shown.find(token), std::string::npos);
    EXPECT_EQ(shown.find("open-sesame"), std::string::npos);
}

TEST(Http, MovePauseAndResumeShowInTheStatus) {
    const WatchedServer server{{"--admin-token", token, "--mode=ctf", "--lobby=on"}};
    ChildProcess player{server.player()};
    const auto shows = [&server](const char* pointer, const nlohmann::json& value) {
        return eventually([&] {
            return server.status().value(nlohmann::json::json_pointer{pointer}, nlohmann::json("absent")) ==
                   value;
        });
    };
    ASSERT_TRUE(shows("/players/0/team", "blue"));
    EXPECT_EQ(server.status()["mode"], "ctf");
    EXPECT_EQ(server.status()["phase"], "lobby");

    EXPECT_EQ(server.command("move 1 orange").status, 200);
    EXPECT_EQ(server.command("start").status, 200);
    EXPECT_TRUE(shows("/phase", "playing"));
    EXPECT_TRUE(shows("/players/0/team", "orange"));

    EXPECT_EQ(server.command("pause").status, 200);
    ASSERT_TRUE(shows("/phase", "paused"));
    const int ticks = server.status()["ticks"];
    std::this_thread::sleep_for(std::chrono::milliseconds{300});
    EXPECT_EQ(server.status()["ticks"], ticks);
    EXPECT_EQ(server.command("resume").status, 200);
    EXPECT_TRUE(shows("/phase", "playing"));

    EXPECT_EQ(server.command("mode ffa").status, 200);
    EXPECT_TRUE(shows("/players/0/team", nullptr));
    EXPECT_EQ(server.command("move 1 blue").status, 400);
}

TEST(Http, OversizedRequestsAreRefusedHoweverTheyAreSent) {
    const WatchedServer server{{"--admin-token", token}};
    const std::string post = std::string{"POST /command HTTP/1.1\r\nAuthorization: Bearer "} + token + "\r\n";
    const auto codeFor = [&](const std::string& bytes) {
        return TcpSocket{server.httpPort, bytes}.statusCode();
    };
    std::string manyHeaders;
    for (int count = 0; count < 2000; ++count) manyHeaders += "Padding: some\r\n";

    EXPECT_EQ(server.command("status" + std::string(4090, ' ')).status, 200);
    EXPECT_EQ(server.command("status" + std::string(4091, ' ')).status, 413);
    EXPECT_EQ(server.command(std::string(2'000'000, 'x')).status, 413);
    EXPECT_EQ(codeFor(post + "Transfer-Encoding: chunked\r\n\r\n1400\r\n" + std::string(0x1400, 'x') +
                      "\r\n0\r\n\r\n"),
              "413");
    EXPECT_EQ(codeFor(post + manyHeaders + "Content-Length: 4\r\n\r\nhelp"), "400");
    EXPECT_EQ(codeFor(post + "Content-Length: 4\r\n\r\nhelp"), "200");
}

TEST(Http, ProbesMayUseHeadAQueryOrTheOlderVersion) {
    const WatchedServer server{{"--admin-token", token}};

    const httplib::Result head = httplib::Client{"127.0.0.1", server.httpPort}.Head("/healthz");
    ASSERT_TRUE(head);
    EXPECT_EQ(head->status, 200);
    EXPECT_EQ(server.get("/status?fresh=1").status, 200);
    EXPECT_EQ(TcpSocket(server.httpPort, "GET /healthz HTTP/1.0\r\n\r\n").statusCode(), "200");
    EXPECT_EQ(server.get("/command").status, 404);
    EXPECT_EQ(server.command("status", "wrong").get_header_value("WWW-Authenticate"), "Bearer");
    const std::string asksFirst =
        "POST /command HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: 4\r\n\r\n";
    EXPECT_EQ(TcpSocket(server.httpPort, asksFirst).statusCode(), "100");
}

TEST(Http, SlowClientsHoldUpNeitherTicksNorOthersNorTheExit) {
    WatchedServer server{{"--bots=2", "--swarm=10"}};
    std::list<TcpSocket> slow;
    for (int count = 0; count < 20; ++count)
        slow.emplace_back(server.httpPort, "GET /metrics HTTP/1.1\r\nHo");

    const std::string ticks = "seeker_tick_duration_seconds_count";
    EXPECT_TRUE(server.reaches(ticks, server.metric(ticks) + 5));
    EXPECT_TRUE(slow.front().send("st: here\r\n\r\n"));
    EXPECT_EQ(slow.front().statusCode(), "200");
    server.process.signal(SIGTERM);

    EXPECT_EQ(server.process.waitForExit(1s), 0);
}

TEST(Http, ATricklingClientIsCutOffAndASleepingServerStaysHealthy) {
    const WatchedServer server;
    const TcpSocket trickling{server.httpPort, "GET /"};

    EXPECT_TRUE(eventually([&] { return !trickling.send("x"); }));

    EXPECT_EQ(server.get("/healthz").status, 200);
}

TEST(Http, ABusyPortAndBadSettingsAreNamed) {
    const WatchedServer first;
    const std::string taken = "127.0.0.1:" + std::to_string(first.httpPort);
    const auto expectRefusal = [](const Outcome& outcome, int exitCode, const std::string& words) {
        EXPECT_EQ(outcome.exitCode, exitCode);
        EXPECT_NE(outcome.log.find(words), std::string::npos) << outcome.log;
    };

    expectRefusal(runToEnd(watchedCommand({"--http", taken})), 1, taken + ": Address already in use");
    expectRefusal(runToEnd(watchedCommand({"--http=8080"})), 2, "ADDR:PORT");
    expectRefusal(runToEnd(watchedCommand({"--admin-token=two\nlines"})), 2, "admin-token");
    expectRefusal(runToEnd(watchedCommand({}), {"AGONES_SDK_HTTP_PORT=many"}), 2, "AGONES_SDK_HTTP_PORT");
}

TEST(Monitoring, AHungLoopFailsBothHealthChecksUntilItRunsAgain) {
    const TcpSocket reserved;
    const Sidecar sidecar{reserved.port()};
    const HostSetup setup = prepareHost({.map = {.nameOrFile = "flat"}});
    const auto transport = EnetTransport::listen("127.0.0.1", 0, 1);
    const Host host{setup.options, setup.arena, *transport};
    CommandQueue commands;
    setenv("AGONES_SDK_HTTP_PORT", std::to_string(reserved.port()).c_str(), 1);
    Monitoring monitoring{{.http = resolve("127.0.0.1", 0)}, commands};
    unsetenv("AGONES_SDK_HTTP_PORT");
    httplib::Client client{"127.0.0.1", monitoring.httpEndpoint().value().port};

    ASSERT_TRUE(eventually([&] { return client.Get("/healthz")->status == 503; }));
    const int reportsWhenHung = sidecar.healthCount();
    std::this_thread::sleep_for(2200ms);
    EXPECT_EQ(sidecar.healthCount(), reportsWhenHung);

    monitoring.onTick(host, *transport, 40ms, true);
    EXPECT_EQ(client.Get("/healthz")->status, 200);
    EXPECT_TRUE(eventually([&] { return sidecar.healthCount() > reportsWhenHung; }));
    const std::string metrics = client.Get("/metrics")->body;
    for (const char* line : {"overruns_total 1\n", "{le=\"0.032\"} 0\n", "{le=\"0.064\"} 1\n"}) {
        EXPECT_NE(metrics.find(line), std::string::npos) << line << metrics;
    }
}

TEST(Agones, HearsOfTheFirstPlayerAndTheLastAndThenStopsTheServer) {
    const TcpSocket reserved;
    Sidecar sidecar{reserved.port()};
    WatchedServer server{{"--bots=2"}, agonesAt(reserved)};
    ASSERT_TRUE(eventually([&] { return sidecar.healthCount() >= 2; }));
    EXPECT_EQ(sidecar.stages(1), Words{"/ready"});

    ChildProcess first{server.player()};
    ChildProcess second{server.player()};
    ASSERT_TRUE(server.reaches("seeker_players", 2));
    first.signal(SIGTERM);
    ASSERT_TRUE(eventually([&] { return server.metric("seeker_players") == 1; }));
    std::this_thread::sleep_for(500ms);
    EXPECT_EQ(sidecar.stages(2), (Words{"/ready", "/allocate"}));

    second.signal(SIGTERM);
    EXPECT_EQ(sidecar.stages(3), (Words{"/ready", "/allocate", "/shutdown"}));
    const Outcome latecomer = runToEnd(server.player("--seconds=5"));
    EXPECT_EQ(latecomer.exitCode, 1);
    EXPECT_TRUE(says(latecomer.log, "The server is shutting down, because its last player has left."));
    EXPECT_EQ(server.metric("seeker_joins_total"), 2);
    server.process.signal(SIGTERM);
    EXPECT_EQ(server.process.waitForExit(), 0);
    EXPECT_EQ(sidecar.stages(3).size(), 3);
}

TEST(Agones, AnAllocatedServerThatNobodyJoinsShutsDownAfterItsWait) {
    const TcpSocket reserved;
    Sidecar sidecar{reserved.port()};
    const WatchedServer server{{"--agones-wait=0.5"}, agonesAt(reserved)};
    ASSERT_TRUE(eventually([&] { return sidecar.pollCount() >= 3; }));
    EXPECT_EQ(sidecar.stages(1), Words{"/ready"});

    const Time allocatedAt = steadyNow();
    sidecar.allocate();

    EXPECT_EQ(sidecar.stages(2), (Words{"/ready", "/shutdown"}));
    EXPECT_GE(steadyNow() - allocatedAt, 500ms);
    EXPECT_TRUE(says(runToEnd(server.player("--seconds=5")).log, "because nobody joined within 0.5 s."));
}

TEST(Agones, HearsOfASigtermWhetherOrNotAnyoneIsPlaying) {
    for (const bool isInUse : {false, true}) {
        const TcpSocket reserved;
        Sidecar sidecar{reserved.port()};
        WatchedServer server{{}, agonesAt(reserved)};
        std::optional<ChildProcess> player;
        if (isInUse) player.emplace(server.player());
        Words expected = sidecar.stages(isInUse ? 2 : 1);

        server.process.signal(SIGTERM);

        EXPECT_EQ(server.process.waitForExit(), 0);
        expected.emplace_back("/shutdown");
        EXPECT_EQ(sidecar.stages(0), expected);
    }
}

TEST(Agones, ALateAndFailingSidecarStillHearsEverythingInOrder) {
    const TcpSocket reserved;
    WatchedServer server{{}, agonesAt(reserved)};
    ASSERT_EQ(runToEnd(server.player("--seconds=0.3")).exitCode, 0);
    ASSERT_TRUE(server.process.waitForLog("agones has not accepted /ready"));

    Sidecar sidecar{reserved.port(), 2};

    EXPECT_EQ(sidecar.stages(3), (Words{"/ready", "/allocate", "/shutdown"}));
}

TEST(Agones, ASilentSidecarDoesNotHoldUpTheExit) {
    const TcpSocket silent;
    silent.listenButNeverAnswer();
    WatchedServer server{{}, agonesAt(silent)};
    ASSERT_EQ(server.get("/healthz").status, 200);

    server.process.signal(SIGTERM);

    EXPECT_EQ(server.process.waitForExit(1s), 0);
}

}  // namespace
}  // namespace seeker

#include "client/lab/clients_command.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <atomic>
#include <deque>
#include <future>
#include <nlohmann/json.hpp>
#include <thread>

#include "client/lab/relay_command.hpp"
#include "client/session/net_log.hpp"
#include "client/session/packet_log.hpp"
#include "client/session/session.hpp"
#include "shared/content/player_text.hpp"
#include "shared/link/relay.hpp"
#include "shared/net/enet_transport.hpp"
#include "shared/platform/clock.hpp"
#include "shared/platform/signals.hpp"
#include "shared/program/common_settings.hpp"
#include "shared/program/output_paths.hpp"
#include "shared/program/trace_file.hpp"

namespace seeker {
namespace {

using Json = nlohmann::ordered_json;

/// More than any server admits, and fewer than the usual limit on open files.
constexpr int maxClients = 512;
/// Each client steps every ship, so one thread cannot serve a full match.
constexpr int leastClientsPerThread = 32;
/// ENet retransmits only while it is polled.
constexpr Time longestSleep = std::chrono::milliseconds{40};

struct ClientsSettings {
    Endpoint server;
    int count = 1;
    std::optional<Time> duration;
    std::string name = "Client";
    std::string password;
    TraceSettings trace;
    std::optional<LinkSpec> link;
    std::uint64_t linkSeed = 1;
    std::filesystem::path netLog;
    std::filesystem::path packetLog;
    std::filesystem::path recordFolder;
};

class HeadlessClient {
public:
    HeadlessClient(const Endpoint& server, const SessionOptions& options)
        : name_(options.name),
          transport_(EnetTransport::connect(server)),
          session_(options, *transport_, steadyNow()) {}

    void logInto(NetLog& netLog) { netLog_ = &netLog; }
    void logInto(PacketLog& packetLog) {
        packetTap_.emplace(packetLog, *transport_, session_.link().transport());
    }

    void update() {
        const Time now = steadyNow();
        if (hasEnded()) {
            // Lets the transport finish closing, which frees the place on the server.
            while (transport_->poll(now)) continue;
            due_ = now + longestSleep;
            return;
        }
        session_.update(now);
        session_.recorder().logNotices();
        if (netLog_ != nullptr && !hasEnded()) netLog_->update(now, session_.stats());
        hasJoined_ = hasJoined_ || session_.state() == SessionState::Playing;
        if (hasEnded() && !isLeaving_) fail(session_.endReason());
        due_ = std::min(session_.nextDeadline(), now + longestSleep);
    }

    void leave() {
        if (hasEnded()) return;
        const std::optional<Interruption>& lost = session_.interruption();
        if (!hasJoined_) {
            fail("Stopped before the server had let it in.");
        } else if (lost && !lost->reason.empty()) {
            fail(lost->reason);
        }
        stopCounting();
        isLeaving_ = true;
        session_.leave(steadyNow());
        update();
    }

    [[nodiscard]] bool hasEnded() const { return session_.state() == SessionState::Ended; }
    [[nodiscard]] bool hasJoined() const { return hasJoined_; }
    [[nodiscard]] bool hasFailed() const { return hasFailed_; }
    [[nodiscard]] Time due() const { return due_; }
    [[nodiscard]] const EnetTransport& transport() const { return *transport_; }
    /// As they were when it began to leave, or failed.
    [[nodiscard]] const NetStats& finalStats() const { return finalStats_; }

private:
    void fail(const std::string& reason) {
        spdlog::error("{}: {}", name_, reason);
        hasFailed_ = true;
        stopCounting();
    }

    void stopCounting() {
        finalStats_ = session_.stats();
        packetTap_.reset();
    }

    std::string name_;
    std::unique_ptr<EnetTransport> transport_;
    Session session_;
    NetLog* netLog_ = nullptr;
    std::optional<PacketLog::Tap> packetTap_;
    Time due_{};
    NetStats finalStats_;
    bool hasJoined_ = false;
    bool isLeaving_ = false;
    bool hasFailed_ = false;
};

/// A deque, because a session cannot move.
using Clients = std::deque<HeadlessClient>;
/// Those that one thread serves.
using Shift = std::vector<HeadlessClient*>;

std::string numberedName(const ClientsSettings& settings, int number) {
    if (settings.count == 1) return settings.name;
    const std::string suffix = fmt::format(" {}", number);
    return cleanText(settings.name, maxNameCharacters - static_cast<int>(suffix.size())) + suffix;
}

TickObserver tracerInto(TraceFile& trace) {
    return [&trace](const ShownTick& shown) {
        trace.record(
            unixNow(), shown.tick, shown.pool,
            [&shown](const ProjectileGroup& group, std::size_t row) { return shown.position(group, row); });
    };
}

/// Updates each client when it has news or a deadline, until all have ended or `shouldStop` says so.
void serve(const Shift& clients, const std::function<bool()>& shouldStop) {
    std::vector<const EnetTransport*> transports;
    for (const HeadlessClient* client : clients) transports.push_back(&client->transport());
    while (!shouldStop() && !std::ranges::all_of(clients, &HeadlessClient::hasEnded)) {
        const Time due = std::ranges::min(clients, {}, &HeadlessClient::due)->due();
        for (const std::size_t index : EnetTransport::waitForAny(transports, due - steadyNow()))
            clients[index]->update();
        const Time now = steadyNow();
        for (HeadlessClient* client : clients) {
            if (client->due() <= now) client->update();
        }
    }
}

/// The same, on a thread for each shift.
void serveAll(const std::vector<Shift>& shifts, const std::function<bool()>& shouldStop) {
    std::atomic<bool> hasThrown = false;
    const auto work = [&](const Shift& shift) {
        try {
            serve(shift, [&] { return hasThrown || shouldStop(); });
        } catch (...) {
            hasThrown = true;
            throw;
        }
    };
    std::vector<std::future<void>> others;
    for (std::size_t index = 1; index < shifts.size(); ++index)
        others.push_back(std::async(std::launch::async, work, shifts[index]));
    work(shifts.front());
    for (std::future<void>& other : others) other.get();
}

std::size_t threadsFor(int clientCount) {
    const int cores = static_cast<int>(std::thread::hardware_concurrency());
    return std::max(1, std::min(cores, clientCount / leastClientsPerThread));
}

Json countersOf(const NetStats& stats) {
    return {{"bytes_down", stats.bytesDown},
            {"bytes_up", stats.bytesUp},
            {"updates_received", stats.updatesReceived},
            {"updates_lost", stats.updatesLost},
            {"refused_packets", stats.refusedPackets},
            {"predicted_ticks", stats.predictedTicks},
            {"corrections", stats.corrections},
            {"large_corrections", stats.largeCorrections},
            {"checks", stats.checks},
            {"desyncs", stats.desyncs},
            {"epochs", stats.epochs},
            {"forged_packets", stats.forgedPackets},
            {"repeated_packets", stats.repeatedPackets},
            {"reconnections", stats.reconnections}};
}

Json describe(const NetStats& stats) {
    const auto hundredths = [](double value) { return std::round(value * 100) / 100; };
    Json figures{{"scheme", nameOf(stats.scheme)},
                 {"round_trip_ms", hundredths(stats.roundTripMs)},
                 {"interpolation_delay_ms", hundredths(stats.interpolationDelayMs)},
                 {"prediction_ms", hundredths(stats.predictionMs)},
                 {"live_projectiles", stats.liveProjectiles}};
    figures.update(countersOf(stats));
    for (std::size_t kind = 0; kind < byteKindNames.size(); ++kind) {
        figures["bytes_down_by_kind"][std::string{byteKindNames[kind]}] =
            std::llround(stats.breakdown.bytes(static_cast<ByteKind>(kind)));
    }
    return figures;
}

Json summarise(const Clients& clients, Time elapsed) {
    Json totals = Json::object();
    for (const HeadlessClient& client : clients) {
        const Json counters = countersOf(client.finalStats());
        for (const auto& counter : counters.items()) {
            totals[counter.key()] =
                totals.value(counter.key(), std::uint64_t{0}) + counter.value().get<std::uint64_t>();
        }
    }
    return {{"clients", clients.size()},
            {"joined", std::ranges::count_if(clients, &HeadlessClient::hasJoined)},
            {"failed", std::ranges::count_if(clients, &HeadlessClient::hasFailed)},
            {"seconds", std::round(toMs(elapsed)) / 1000},
            {"first", describe(clients.front().finalStats())},
            {"totals", totals}};
}

int runClients(const ClientsSettings& settings) {
    requireWritableFolder("--record", settings.recordFolder);
    requireDistinctFiles({{"--trace", settings.trace.file},
                          {"--net-log", settings.netLog},
                          {"--packet-log", settings.packetLog}});
    std::optional<TraceFile> trace;
    if (!settings.trace.file.empty()) trace.emplace(settings.trace);
    std::optional<NetLog> netLog;
    if (!settings.netLog.empty()) netLog.emplace(settings.netLog);
    std::optional<PacketLog> packetLog;
    if (!settings.packetLog.empty()) packetLog.emplace(settings.packetLog);
    std::optional<BackgroundRelay> relay;
    if (settings.link) relay.emplace(settings.server, *settings.link, settings.linkSeed);
    catchStopSignals();

    const Time start = steadyNow();
    std::vector<Shift> shifts(threadsFor(settings.count));
    std::vector<std::shared_ptr<PasswordStretcher>> stretchers(shifts.size());
    std::ranges::generate(stretchers, [] { return std::make_shared<PasswordStretcher>(); });
    Clients clients;
    for (int number = 1; number <= settings.count; ++number) {
        const std::size_t shift = clients.size() % shifts.size();
        clients.emplace_back(
            relay ? relay->endpoint() : settings.server,
            SessionOptions{.name = numberedName(settings, number),
                           .password = settings.password,
                           .hasAutopilot = true,
                           .autopilotSeed = static_cast<std::uint64_t>(number),
                           .onTickShown = trace && number == 1 ? tracerInto(*trace) : nullptr,
                           .stretcher = stretchers[shift],
                           .recordFolder = number == 1 ? settings.recordFolder : "",
                           .unixOffset = unixNow() - steadyNow()});
        shifts[shift].push_back(&clients.back());
    }
    if (netLog) clients.front().logInto(*netLog);
    if (packetLog) clients.front().logInto(*packetLog);
    const Time end = settings.duration ? start + *settings.duration : Time::max();
    serveAll(shifts, [end] { return isStopSignalled() || steadyNow() >= end; });
    const Time elapsed = steadyNow() - start;
    for (HeadlessClient& client : clients) client.leave();
    serveAll(shifts, [] { return false; });

    fmt::print("{}\n", summarise(clients, elapsed).dump(2));
    if (trace) trace->close();
    if (netLog) netLog->close();
    if (packetLog) packetLog->close();
    return std::ranges::any_of(clients, &HeadlessClient::hasFailed) ? 1 : 0;
}

}  // namespace

Command clientsCommand() {
    const auto settings = std::make_shared<ClientsSettings>();
    std::vector<Flag> flags{
        {.name = "connect",
         .valueName = "HOST[:PORT]",
         .help = fmt::format("The server (default port {})", defaultPort),
         .set = [settings](const std::string& text) { settings->server = resolve(text); },
         .isRequired = true},
        flagOf({"count", integerField(settings->count, 1, maxClients), "How many clients"}),
        flagOf(durationSetting(settings->duration, "Leave after this long", "at Ctrl-C")),
        flagOf({"name", nameField(settings->name), "Their name, which is numbered if there are several"}),
        passwordFlag(settings->password, "The server's password"),
        emulatedLinkFlag(settings->link),
        flagOf({"seed", integerField(settings->linkSeed, 0, INT64_MAX), "Decides the chances of --link"}),
        flagOf({"net-log", pathField(settings->netLog),
                "Write the first client's network figures as CSV, a row a second"}),
        flagOf({"packet-log", pathField(settings->packetLog),
                "Write each of the first client's packets, decoded, as a line of JSON"}),
        flagOf({"record", pathField(settings->recordFolder, "DIR"),
                "Record what the first client is sent, a file for each match"}),
    };
    appendRows(flags, flagsOf(traceSettings(settings->trace)));
    return {
        .name = "clients",
        .summary = "Join a server with clients that fly by themselves, and print how it went, as JSON",
        .examples =
            "  seeker-lab clients --connect 127.0.0.1:28000 --count 8 --seconds 10\n"
            "  seeker-lab clients --connect 127.0.0.1 --seconds 20 --link mobile --net-log net.csv\n"
            "  seeker-lab clients --connect 127.0.0.1 --seconds 20 --trace first_client.csv --trace-every 3",
        .flags = std::move(flags),
        .run = [settings] { return runClients(*settings); }};
}

}  // namespace seeker

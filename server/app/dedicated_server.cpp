#include "server/app/dedicated_server.hpp"

#include <spdlog/spdlog.h>

#include "server/app/server_trace.hpp"
#include "server/app/stats_file.hpp"
#include "server/host/match_recorder.hpp"
#include "server/host/real_time_loop.hpp"
#include "server/ops/commands.hpp"
#include "server/ops/console.hpp"
#include "shared/net/enet_transport.hpp"
#include "shared/platform/clock.hpp"
#include "shared/platform/process.hpp"
#include "shared/platform/signals.hpp"
#include "shared/platform/streams.hpp"
#include "shared/program/output_paths.hpp"

namespace seeker {
namespace {

/// What Agones, a pipe and a ban that is being saved are given, side by side, once the server is to stop.
constexpr Time stopGrace = std::chrono::milliseconds{400};
/// How long a sleeping server may keep a newcomer waiting, for a command's files.
constexpr Time longestIdleWait = std::chrono::milliseconds{50};

void requireWritableOutputs(const Configuration& configuration) {
    requireWritableFile("--trace", configuration.server.trace.file, configuration.stateFolder);
    requireWritableFile("--stats", configuration.server.statsFile, configuration.stateFolder);
    requireDistinctFiles({{"--config", configuration.source.file},
                          {"--trace", configuration.server.trace.file},
                          {"--stats", configuration.server.statsFile}});
    requireWritableFolder("--record", configuration.server.host.recordFolder);
}

class DedicatedServer {
public:
    DedicatedServer(const Configuration& configuration, HostSetup setup, ServerLog& log)
        : bans_(configuration.stateFolder),
          // With room for the most, since a reload may raise max_players.
          transport_(EnetTransport::listen(configuration.server.bind, configuration.server.port, maxShips)),
          host_(std::move(setup.options), std::move(setup.arena), *transport_,
                [](const std::string& line) { spdlog::info(line); }),
          commands_(host_, configuration, bans_, log),
          monitoring_(configuration.monitoring, *queue_) {
        // The ports come before the files, so that a server started twice does not empty those of the first.
        const ServerSettings& settings = configuration.server;
        makeStateFolder(configuration.stateFolder);
        requireWritableOutputs(configuration);
        if (!settings.trace.file.empty()) trace_.emplace(settings.trace);
        if (!settings.statsFile.empty()) stats_.emplace(settings.statsFile);
        if (settings.duration) end_ = steadyNow() + *settings.duration;
        host_.setDoorkeeper([this](const std::string& address) { return refusalFor(address); });
        console_.emplace(standardInput, standardOutput, queue_);
    }
    ~DedicatedServer() { queue_->close(); }
    DedicatedServer(const DedicatedServer&) = delete;
    DedicatedServer& operator=(const DedicatedServer&) = delete;

    void run() {
        announce();
        runInRealTime(host_, *transport_,
                      {.shouldStop = [this] { return isStopping(); },
                       .afterTick = [this](Time work) { afterTick(work); },
                       .whileAsleep = [this] { whileAsleep(); },
                       .stopReason = [this] { return *stopReason(); },
                       .mayRestart = isStopSignalled});
        spdlog::info("stopped after {} ticks", host_.totals().ticks);
        recorder_.recorder().endMatch();
        recorder_.recorder().finishWithin(stopGrace);
        recorder_.recorder().logNotices();
        if (stats_) stats_->close(host_.totals(), *transport_);
        commands_.awaitFiles(*stopDeadline_ - steadyNow());
        if (trace_) trace_->close(*stopDeadline_);
    }

    [[nodiscard]] bool isReadingFiles() const { return commands_.isReading(); }
    [[nodiscard]] Chores takeUnfinishedChores() { return host_.takeUnfinishedChores(); }

private:
    void announce() const {
        const HostOptions& options = host_.options();
        spdlog::info("listening on {}", transport_->localEndpoint().text());
        spdlog::info("{}: map {}, {} bots, up to {} players, scheme {}, seed {}", options.name,
                     host_.match().arena().mapName, options.match.bots, options.maxPlayers,
                     nameOf(options.scheme), options.match.seed);
    }

    [[nodiscard]] std::optional<std::string> stopReason() const {
        if (isStopSignalled()) return "Its operator stopped it.";
        if (steadyNow() >= end_) return "Its time was up.";
        return commands_.shutdownReason();
    }

    bool isStopping() {
        if (!stopDeadline_ && stopReason()) {
            stopDeadline_ = steadyNow() + stopGrace;
            monitoring_.onStop(*stopDeadline_);
        }
        return stopDeadline_.has_value();
    }

    [[nodiscard]] std::optional<std::string> refusalFor(const std::string& address) const {
        const std::optional<std::string> ban = bans_.refusalFor(address, unixNow());
        return ban ? ban : monitoring_.refusal();
    }

    /// Someone may have passed the doorkeeper just before the server closed, and proved the password after.
    void dropLatecomers() {
        const std::optional<std::string> refusal = monitoring_.refusal();
        if (!refusal) return;
        for (const auto& [peer, connection] : host_.connections()) {
            if (connection.isAdmitted()) host_.kick(steadyNow(), peer, *refusal);
        }
    }

    void record(Time unixTime) {
        recorder_.update(unixTime);
        recorder_.recorder().logNotices();
    }

    void afterTick(Time work) {
        const bool hasStepped = host_.phase() != MatchPhase::Paused;
        const Time unixTime = unixNow();
        record(unixTime);
        if (trace_ && hasStepped) {
            trace_->record(host_.match(), unixTime);
            monitoring_.setDroppedTraceRows(trace_->droppedRows());
        }
        if (stats_ && hasStepped && !host_.match().isRamping()) stats_->addTick(work);
        const bool overran = work > host_.match().arena().tickLength();
        // Before the monitoring, since a reload may change when the next tick is due.
        obey();
        monitoring_.onTick(host_, *transport_, work, overran);
        dropLatecomers();
    }

    void whileAsleep() {
        monitoring_.onIdle(host_, *transport_);
        record(unixNow());
        obey();
        // No tick is due, and a script's bans would otherwise take a nap each.
        const Time until = steadyNow() + longestIdleWait;
        while (commands_.isReading() && steadyNow() < until) {
            commands_.awaitFiles(until - steadyNow());
            obey();
        }
    }

    void obey() {
        const auto attempt = [this](const std::string& line) {
            return commands_.attempt(line, steadyNow(), unixNow());
        };
        // It goes before the lines that wait, since they may have been typed after it.
        if (!commands_.isReading() && takeReloadSignal()) isObeyingSignal_ = true;
        if (isObeyingSignal_) isObeyingSignal_ = !attempt("reload").has_value();
        if (!isObeyingSignal_) queue_->drain(attempt);
    }

    BanList bans_;
    std::unique_ptr<EnetTransport> transport_;
    Host host_;
    MatchRecorder recorder_{host_};
    Commands commands_;
    std::shared_ptr<CommandQueue> queue_ = std::make_shared<CommandQueue>();
    Monitoring monitoring_;
    std::optional<ServerTrace> trace_;
    std::optional<StatsFile> stats_;
    std::optional<Console> console_;
    Time end_ = Time::max();
    std::optional<Time> stopDeadline_;
    bool isObeyingSignal_ = false;
};

}  // namespace

void runDedicatedServer(const Configuration& configuration) {
    fillStandardStreams();
    catchServiceSignals();
    ServerLog log{standardError, configuration.logFormat};
    std::optional<DedicatedServer> server{std::in_place, configuration, prepareHost(configuration), log};
    server->run();
    const Chores chores = server->takeUnfinishedChores();
    if (chores.areDone() && !server->isReadingFiles()) return;
    // A thread that reads files cannot be stopped, and an ordinary exit would destroy what it uses.
    server.reset();
    log.flush();
    exitAtOnce(0);
}

void checkConfiguration(const Configuration& configuration) {
    static_cast<void>(prepareHost(configuration));
    const BanList bans{configuration.stateFolder};
    requireWritableFolder("--state-dir", configuration.stateFolder);
    requireWritableOutputs(configuration);
}

}  // namespace seeker

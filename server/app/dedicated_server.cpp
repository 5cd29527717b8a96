#include "server/app/dedicated_server.hpp"

#include <spdlog/spdlog.h>

#include "server/app/stats_file.hpp"
#include "server/host/real_time_loop.hpp"
#include "shared/net/enet_transport.hpp"
#include "shared/program/clock.hpp"
#include "shared/program/stop_signal.hpp"

namespace seeker {
namespace {

void announce(const HostSetup& setup, const EnetTransport& transport) {
    const HostOptions& options = setup.options;
    spdlog::info("listening on {}", transport.localEndpoint().text());
    spdlog::info("{}: map {}, {} bots, up to {} players, scheme {}, seed {}", options.name,
                 setup.arena->mapName, options.match.bots, options.maxPlayers, nameOf(options.scheme),
                 options.match.seed);
}

void traceTruth(TraceFile& trace, const Match& match) {
    trace.record(unixNow(), match.tick(), match.projectiles(),
                 [](const ProjectileGroup& group, std::size_t row) { return group.position[row]; });
}

}  // namespace

void runDedicatedServer(const ServerSettings& settings) {
    const HostSetup setup = prepareHost(settings);
    // The port comes before the files, so that a server started twice does not empty those of the first.
    const auto transport = EnetTransport::listen(settings.bind, settings.port, setup.options.maxPlayers);
    std::optional<TraceFile> trace;
    if (!settings.trace.file.empty()) trace.emplace(settings.trace);
    std::optional<StatsFile> stats;
    if (!settings.statsFile.empty()) stats.emplace(settings.statsFile);
    Host host{setup.options, setup.arena, *transport, [](const std::string& line) { spdlog::info(line); }};

    catchStopSignals();
    announce(setup, *transport);
    const Time end = settings.duration ? steadyNow() + *settings.duration : Time::max();
    const auto afterTick = [&](Time work) {
        if (trace) traceTruth(*trace, host.match());
        if (stats && !host.match().isRamping()) stats->addTick(work);
    };
    runInRealTime(host, *transport, {[end] { return isStopSignalled() || steadyNow() >= end; }, afterTick});

    spdlog::info("stopped after {} ticks", host.totals().ticks);
    if (stats) stats->close(host.totals(), *transport);
    if (trace) trace->close();
}

}  // namespace seeker

#include "server/host/local_server.hpp"

#include <spdlog/spdlog.h>

#include <mutex>
#include <thread>
#include <utility>

#include "server/host/match_commands.hpp"
#include "server/host/real_time_loop.hpp"
#include "shared/content/input_error.hpp"
#include "shared/net/enet_transport.hpp"
#include "shared/platform/clock.hpp"

namespace seeker {
namespace {

constexpr const char* loopback = "127.0.0.1";
constexpr Time longestMapRead = std::chrono::seconds{30};

Truth truthWithin(const WatchedArea& area, const Match& match) {
    const auto isWithin = [&area](Vec3 position) {
        return std::abs(position.x - area.centre.x) <= area.halfWidthM &&
               std::abs(position.y - area.centre.y) <= area.halfDepthM;
    };
    Truth truth;
    for (const Body& body : match.frame()) {
        if (body.kind == BodyKind::Ship && isWithin(body.position())) truth.ships.push_back(body);
    }
    for (const ProjectileGroup& group : match.projectiles().groups()) {
        for (std::size_t row = 0; row < group.size(); ++row) {
            if (isWithin(group.position[row])) truth.projectiles.push_back(group.position[row]);
        }
    }
    const auto kept = std::min(truth.projectiles.size(), Truth::maxProjectiles);
    std::ranges::partial_sort(truth.projectiles,
                              truth.projectiles.begin() + static_cast<std::ptrdiff_t>(kept), {},
                              [&area](Vec3 position) { return levelDistance(position, area.centre); });
    truth.projectiles.resize(kept);
    return truth;
}

HostOverview overviewOf(const Host& host) {
    HostOverview overview{host.options().match};
    for (const auto& map : host.options().choices) overview.maps.push_back(map->title);
    // The host is the first to have come from this machine.
    Time hostCameAt = Time::max();
    for (const auto& [peer, connection] : host.connections()) {
        if (connection.isAdmitted() && connection.address == loopback)
            hostCameAt = std::min(hostCameAt, connection.connectedAt);
    }
    for (const auto& [peer, connection] : host.connections()) {
        if (!connection.isAdmitted()) continue;
        overview.players.push_back({peer, connection.name, host.teamOf(connection), connection.isSpectator,
                                    connection.connectedAt == hostCameAt});
    }
    return overview;
}

}  // namespace

struct LocalServer::State {
    State(ServerSettings loaded, const HostSetup& setup, Reach reach)
        : settings(std::move(loaded)),
          transport(reach == Reach::Lan ? EnetTransport::listenOnLanPort("0.0.0.0", setup.options.maxPlayers)
                                        : EnetTransport::listen(loopback, 0, setup.options.maxPlayers)),
          endpoint(resolve(loopback, transport->port())),
          host(setup.options, setup.arena, *transport),
          thread([this](const std::stop_token& stop) { run(stop); }) {}

    void run(const std::stop_token& stop) {
        try {
            runInRealTime(host, *transport,
                          {.shouldStop = [&stop] { return stop.stop_requested(); },
                           .afterTick = [this](Time) { answerRequests(); }});
        } catch (const std::exception& error) {
            spdlog::error("the local server failed: {}", error.what());
        }
        queue.close();
        // A thread that reads a map cannot be stopped, and the program may be about to exit.
        interpreter.awaitFiles(longestMapRead);
    }

    void answerRequests() {
        queue.drain(
            [this](const std::string& line) { return interpreter.attempt(line, steadyNow(), unixNow()); });
        const std::scoped_lock lock{mutex};
        if (std::exchange(isOverviewAsked, false)) overview = overviewOf(host);
        if (const auto area = std::exchange(askedArea, {})) truth = truthWithin(*area, host.match());
    }

    ServerSettings settings;
    std::unique_ptr<EnetTransport> transport;
    Endpoint endpoint;
    Host host;
    Interpreter interpreter;
    CommandedSettings commanded;
    MatchCommands commands{interpreter, host, settings, commanded};
    CommandQueue queue;
    /// Guards the four below.
    std::mutex mutex;
    bool isOverviewAsked = false;
    HostOverview overview = overviewOf(host);
    std::optional<WatchedArea> askedArea;
    Truth truth;
    /// Last, so that it is joined before the rest goes.
    std::jthread thread;
};

LocalServer::LocalServer(const ServerSettings& settings, Reach reach) {
    HostSetup setup = prepareHost(settings);
    setup.options.hasHost = true;
    if (setup.options.maxPlayers == 0) {
        throw InputError(
            fmt::format("--bots: the limit is {} players and bots together, and you need a place", maxShips));
    }
    state_ = std::make_unique<State>(settings, setup, reach);
}

LocalServer::~LocalServer() = default;

std::future<CommandResult> LocalServer::command(std::string line) {
    return state_->queue.submit(std::move(line));
}

HostOverview LocalServer::overview() {
    const std::scoped_lock lock{state_->mutex};
    state_->isOverviewAsked = true;
    return state_->overview;
}

Truth LocalServer::watch(const WatchedArea& area) {
    const std::scoped_lock lock{state_->mutex};
    state_->askedArea = area;
    return state_->truth;
}

Endpoint LocalServer::endpoint() const {
    return state_->endpoint;
}

}  // namespace seeker

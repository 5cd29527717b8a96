#include "server/host/local_server.hpp"

#include <spdlog/spdlog.h>

#include <mutex>
#include <thread>
#include <utility>

#include "server/host/host.hpp"
#include "server/host/real_time_loop.hpp"
#include "shared/content/input_error.hpp"
#include "shared/net/enet_transport.hpp"

namespace seeker {
namespace {

constexpr const char* loopback = "127.0.0.1";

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
        for (std::size_t row = 0; row < group.size() && truth.projectiles.size() < Truth::maxProjectiles;
             ++row) {
            if (isWithin(group.position[row])) truth.projectiles.push_back(group.position[row]);
        }
    }
    return truth;
}

}  // namespace

struct LocalServer::State {
    State(const HostSetup& setup, Reach reach)
        : transport(reach == Reach::Lan ? EnetTransport::listenOnLanPort("0.0.0.0", setup.options.maxPlayers)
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
    }

    void answerRequests() {
        const std::scoped_lock lock{mutex};
        if (const auto scheme = std::exchange(askedScheme, {})) host.setScheme(*scheme);
        if (const auto area = std::exchange(askedArea, {})) truth = truthWithin(*area, host.match());
    }

    std::unique_ptr<EnetTransport> transport;
    Endpoint endpoint;
    Host host;
    /// Guards the three below.
    std::mutex mutex;
    std::optional<Scheme> askedScheme;
    std::optional<WatchedArea> askedArea;
    Truth truth;
    /// Last, so that it is joined before the rest goes.
    std::jthread thread;
};

LocalServer::LocalServer(const ServerSettings& settings, Reach reach) {
    const HostSetup setup = prepareHost(settings);
    if (setup.options.maxPlayers == 0) {
        throw InputError(
            fmt::format("--bots: the limit is {} players and bots together, and you need a place", maxShips));
    }
    state_ = std::make_unique<State>(setup, reach);
}

LocalServer::~LocalServer() = default;

void LocalServer::setScheme(Scheme scheme) {
    const std::scoped_lock lock{state_->mutex};
    state_->askedScheme = scheme;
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

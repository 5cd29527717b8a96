#include "server/host/local_server.hpp"

#include <spdlog/spdlog.h>

#include <thread>

#include "server/host/host.hpp"
#include "server/host/real_time_loop.hpp"
#include "shared/content/input_error.hpp"
#include "shared/net/enet_transport.hpp"

namespace seeker {

struct LocalServer::State {
    explicit State(const HostSetup& setup)
        : transport(EnetTransport::listen("127.0.0.1", 0, setup.options.maxPlayers)),
          endpoint(transport->localEndpoint()),
          host(setup.options, setup.arena, *transport),
          thread([this](const std::stop_token& stop) { run(stop); }) {}

    void run(const std::stop_token& stop) {
        try {
            runInRealTime(host, *transport, {.shouldStop = [&stop] { return stop.stop_requested(); }});
        } catch (const std::exception& error) {
            spdlog::error("the local server failed: {}", error.what());
        }
    }

    std::unique_ptr<EnetTransport> transport;
    Endpoint endpoint;
    Host host;
    /// Last, so that it is joined before the rest goes.
    std::jthread thread;
};

LocalServer::LocalServer(const ServerSettings& settings) {
    const HostSetup setup = prepareHost(settings);
    if (setup.options.maxPlayers == 0) {
        throw InputError(
            fmt::format("--bots: the limit is {} players and bots together, and you need a place", maxShips));
    }
    state_ = std::make_unique<State>(setup);
}

LocalServer::~LocalServer() = default;

Endpoint LocalServer::endpoint() const {
    return state_->endpoint;
}

}  // namespace seeker

#include "client/app/visit.hpp"

#include <spdlog/spdlog.h>

#include "server/host/local_server.hpp"
#include "shared/link/link_parser.hpp"
#include "shared/link/relay.hpp"
#include "shared/net/enet_transport.hpp"
#include "shared/platform/clock.hpp"
#include "shared/platform/user.hpp"

namespace seeker {
namespace {

std::unique_ptr<BackgroundRelay> relayTo(const Destination& destination, const PlayOptions& options) {
    // To a server of the player's own even a perfect link is emulated, so that the lab panel can change it.
    if (!options.link && !destination.ownServer) return nullptr;
    return std::make_unique<BackgroundRelay>(destination.endpoint, options.link.value_or(LinkSpec{}),
                                             options.linkSeed);
}

/// Nothing is worth keeping of a server that goes when the game does.
SessionOptions withCache(SessionOptions options, const Destination& destination) {
    if (!destination.ownServer && !cacheFolder().empty()) options.cacheFolder = cacheFolder() / "seeker";
    options.serverAddress = destination.endpoint.text();
    return options;
}

LabControls labControls(LocalServer* ownServer, BackgroundRelay* relay, std::string link) {
    LabControls controls{.link = std::move(link)};
    if (ownServer != nullptr) {
        controls.setScheme = [ownServer](Scheme scheme) {
            ownServer->command(fmt::format("scheme {}", nameOf(scheme)));
        };
    }
    if (relay != nullptr) {
        controls.setLink = [relay](const std::string& text) {
            const LinkSpec parsed = parseLink(text);
            for (const std::string& warning : parsed.warnings) spdlog::warn(warning);
            relay->setLink(parsed);
            spdlog::info("the link is now {}", text.empty() ? "perfect" : text);
        };
    }
    return controls;
}

}  // namespace

struct Visit::Connection {
    Connection(Destination to, const SessionOptions& sessionOptions, const PlayOptions& options)
        : destination(std::move(to)),
          relay(relayTo(destination, options)),
          transport(EnetTransport::connect(relay ? relay->endpoint() : destination.endpoint)),
          session(withCache(sessionOptions, destination), *transport, steadyNow()) {}

    /// So that the server frees the slot now, and not at its time-out.
    void sayGoodbye() {
        if (session.state() != SessionState::Ended) session.leave(steadyNow());
        while (session.state() != SessionState::Ended) {
            session.update(steadyNow());
            transport->wait(std::chrono::milliseconds{5});
        }
    }

    Destination destination;
    std::unique_ptr<BackgroundRelay> relay;
    std::unique_ptr<EnetTransport> transport;
    Session session;
};

Visit::Visit(Destination destination, const SessionOptions& session, const PlayOptions& options,
             const Preferences& preferences, VisitLogs logs)
    : connection_(std::make_unique<Connection>(std::move(destination), session, options)) {
    if (logs.packets != nullptr)
        packetTap_.emplace(*logs.packets, *connection_->transport, connection_->session.link().transport());
    LocalServer* const ownServer = connection_->destination.ownServer.get();
    lab_.emplace(labControls(ownServer, connection_->relay.get(), options.linkText), ownServer,
                 options.showsNetGraph);
    screen_.emplace(connection_->session, preferences,
                    MatchScreen::Options{&*lab_, logs.net, connection_->destination.endpoint.text(),
                                         session.hasAutopilot});
}

Visit::~Visit() = default;

Session& Visit::session() const {
    return connection_->session;
}

const Destination& Visit::destination() const {
    return connection_->destination;
}

std::future<void> Visit::leave() {
    screen_.reset();
    lab_.reset();
    packetTap_.reset();
    return std::async(std::launch::async, [connection = std::move(connection_)]() mutable {
        connection->sayGoodbye();
        connection.reset();
    });
}

}  // namespace seeker

#include "client/app/play.hpp"

#include <spdlog/spdlog.h>

#include <SFML/System/Err.hpp>
#include <iostream>

#include "client/app/game_window.hpp"
#include "client/app/match_screen.hpp"
#include "client/app/message_screen.hpp"
#include "client/session/net_log.hpp"
#include "server/host/local_server.hpp"
#include "shared/net/enet_transport.hpp"
#include "shared/net/link_parser.hpp"
#include "shared/net/relay.hpp"
#include "shared/program/clock.hpp"

namespace seeker {
namespace {

/// So that the server frees the slot now, and not at its time-out.
void sayGoodbye(Session& session, const EnetTransport& transport) {
    session.leave(steadyNow());
    while (session.state() != SessionState::Ended) {
        session.update(steadyNow());
        transport.wait(std::chrono::milliseconds{5});
    }
}

LabControls labControls(LocalServer* ownServer, std::optional<BackgroundRelay>& relay, std::string link) {
    LabControls controls{.link = std::move(link)};
    if (ownServer != nullptr) {
        controls.setScheme = [ownServer](Scheme scheme) {
            ownServer->setScheme(scheme);
            spdlog::info("the scheme is now {}", nameOf(scheme));
        };
    }
    if (relay) {
        controls.setLink = [&running = *relay](const std::string& text) {
            running.setLink(parseLink(text));
            spdlog::info("the link is now {}", text.empty() ? "perfect" : text);
        };
    }
    return controls;
}

}  // namespace

int play(const Endpoint& server, LocalServer* ownServer, const PlayOptions& options) {
    std::optional<NetLog> netLog;
    if (!options.netLogFile.empty()) netLog.emplace(options.netLogFile);
    // SFML only notes what a display lacks, such as vsync. What matters is checked, and reported, here.
    sf::err().rdbuf(nullptr);
    GameWindow window;
    std::optional<Time> deadline;
    if (options.duration) deadline = steadyNow() + *options.duration;
    const auto saveScreenshot = [&](Screen& screen) {
        if (!options.screenshotFile.empty()) window.saveScreenshot(screen, options.screenshotFile);
    };

    std::optional<BackgroundRelay> relay;
    if (options.link) relay.emplace(server, *options.link, options.linkSeed);
    const auto transport = EnetTransport::connect(relay ? relay->endpoint() : server);
    Session session{options.session, *transport, steadyNow()};
    LabOverlay lab{labControls(ownServer, relay, options.linkText), ownServer, options.showsNetGraph};
    const Preferences preferences;
    MatchScreen match{
        session, lab, netLog ? &*netLog : nullptr, server.text(), options.session.hasAutopilot, preferences};
    window.run(match, deadline);
    std::cout << match.summary().json() << std::endl;
    if (netLog) netLog->close();

    if (session.state() != SessionState::Ended) {
        const bool ranOutOfTime = !session.arena() && deadline && steadyNow() >= *deadline;
        sayGoodbye(session, *transport);
        saveScreenshot(match);
        if (ranOutOfTime)
            throw std::runtime_error{"--seconds ran out before " + server.text() + " was joined"};
        return 0;
    }
    spdlog::error("{}", session.endReason());
    MessageScreen message{session.arena() ? "Disconnected" : "Could not join " + server.text(),
                          session.endReason()};
    window.run(message, deadline);
    saveScreenshot(message);
    return 1;
}

}  // namespace seeker

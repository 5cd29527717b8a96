#include "client/app/play.hpp"

#include <spdlog/spdlog.h>

#include <SFML/System/Err.hpp>
#include <iostream>

#include "client/app/game_window.hpp"
#include "client/app/match_screen.hpp"
#include "client/app/message_screen.hpp"
#include "shared/net/enet_transport.hpp"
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

}  // namespace

int play(const Endpoint& server, const PlayOptions& options) {
    // SFML only notes what a display lacks, such as vsync. What matters is checked, and reported, here.
    sf::err().rdbuf(nullptr);
    GameWindow window;
    std::optional<Time> deadline;
    if (options.duration) deadline = steadyNow() + *options.duration;
    const auto saveScreenshot = [&](Screen& screen) {
        if (!options.screenshotFile.empty()) window.saveScreenshot(screen, options.screenshotFile);
    };

    const auto transport = EnetTransport::connect(server);
    Session session{options.session, *transport, steadyNow()};
    MatchScreen match{session, server.text(), options.session.hasAutopilot};
    window.run(match, deadline);
    std::cout << match.summary().json() << std::endl;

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

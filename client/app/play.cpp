#include "client/app/play.hpp"

#include <spdlog/spdlog.h>

#include <iostream>

#include "client/app/game.hpp"
#include "client/app/game_window.hpp"
#include "shared/platform/clock.hpp"

namespace seeker {

Destination startOwnServer(const ServerSettings& settings, bool isOnLan) {
    auto server = std::make_unique<LocalServer>(settings, isOnLan ? Reach::Lan : Reach::ThisMachine);
    const Endpoint endpoint = server->endpoint();
    if (isOnLan) spdlog::info("hosting {} on port {}", settings.host.name, endpoint.port);
    return {endpoint, std::move(server), isOnLan};
}

int play(std::optional<Destination> ownMatch, const PlayOptions& options, PreferencesFile& preferences) {
    std::optional<NetLog> netLog;
    if (!options.netLogFile.empty()) netLog.emplace(options.netLogFile);
    std::optional<PacketLog> packetLog;
    if (!options.packetLogFile.empty()) packetLog.emplace(options.packetLogFile);
    GameWindow window{preferences.values()};
    std::optional<Time> deadline;
    if (options.duration) deadline = steadyNow() + *options.duration;

    Game game{options, preferences, {netLog ? &*netLog : nullptr, packetLog ? &*packetLog : nullptr}};
    const std::string firstAddress = ownMatch ? ownMatch->endpoint.text() : options.address;
    if (ownMatch) game.start(std::move(*ownMatch));
    if (!options.address.empty()) game.startJoining();
    if (options.recording) game.watch(options.recording, options.watchFromSecond);
    window.run(game, deadline);

    game.savePreferences();
    if (const std::string summary = game.summary(); !summary.empty()) std::cout << summary << std::endl;
    if (netLog) netLog->close();
    if (packetLog) packetLog->close();
    if (!options.screenshotFile.empty()) window.saveScreenshot(game, options.screenshotFile);
    if (!firstAddress.empty() && game.isJoining() && deadline && steadyNow() >= *deadline)
        throw std::runtime_error{"--seconds ran out before " + firstAddress + " was joined"};
    return game.hasStartFailed() ? 1 : 0;
}

}  // namespace seeker

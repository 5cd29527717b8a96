#include "client/lab/discover_command.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <nlohmann/json.hpp>
#include <tuple>

#include "client/session/lan_search.hpp"
#include "shared/platform/clock.hpp"

namespace seeker {
namespace {

std::vector<LanGame> findGames() {
    LanSearch search{steadyNow()};
    while (!search.isDone()) {
        search.wait(steadyNow());
        search.update(steadyNow());
    }
    std::vector<LanGame> games = search.games();
    std::ranges::sort(games, {}, [](const LanGame& game) {
        return std::tuple{game.info.name, game.endpoint.text()};
    });
    return games;
}

void printJson(const std::vector<LanGame>& games) {
    nlohmann::ordered_json list = nlohmann::ordered_json::array();
    for (const LanGame& game : games) {
        list.push_back({{"address", game.endpoint.text()},
                        {"name", game.info.name},
                        {"map", game.info.map},
                        {"players", game.info.players},
                        {"max_players", game.info.maxPlayers},
                        {"bots", game.info.bots},
                        {"ping_ms", toMs(game.ping)},
                        {"password", game.info.hasPassword},
                        {"protocol_version", game.info.version},
                        {"compatible", game.isCompatible()}});
    }
    fmt::print("{}\n", list.dump(2));
}

void printTable(const std::vector<LanGame>& games) {
    if (games.empty()) {
        fmt::print("No games answered on UDP ports {} to {}.\n", firstLanPort, lastLanPort);
        return;
    }
    std::size_t mapWidth = std::string_view{"MAP"}.size();
    for (const LanGame& game : games) mapWidth = std::max(mapWidth, game.info.map.size());
    constexpr std::string_view row = "{:<21}  {:>7}  {:>4}  {:>8}  {:<13}  {:<{}}  {}\n";
    fmt::print(row, "ADDRESS", "PLAYERS", "BOTS", "PING", "ACCESS", "MAP", mapWidth, "NAME");
    for (const LanGame& game : games) {
        const ServerInfo& info = game.info;
        fmt::print(row, game.endpoint.text(), fmt::format("{}/{}", info.players, info.maxPlayers), info.bots,
                   fmt::format("{:.1f} ms", toMs(game.ping)), game.access(), info.map, mapWidth, info.name);
    }
}

}  // namespace

Command discoverCommand() {
    const auto wantsJson = std::make_shared<bool>(false);
    return {.name = "discover",
            .summary = "List the games on the local networks, by broadcasting on every interface",
            .examples =
                "  seeker-lab discover\n"
                "  seeker-lab discover --json",
            .flags = {{.name = "json",
                       .help = "Print JSON instead of a table",
                       .set = [wantsJson](const std::string& /*text*/) { *wantsJson = true; }}},
            .run = [wantsJson] {
                (*wantsJson ? printJson : printTable)(findGames());
                return 0;
            }};
}

}  // namespace seeker

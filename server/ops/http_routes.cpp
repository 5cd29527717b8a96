#include "server/ops/http_routes.hpp"

#include <sodium.h>

#include <array>
#include <nlohmann/json.hpp>
#include <thread>

#include "server/host/command_queue.hpp"
#include "server/ops/metrics.hpp"
#include "server/ops/snapshot.hpp"
#include "server/ops/stall_meter.hpp"
#include "shared/content/names.hpp"
#include "shared/platform/clock.hpp"
#include "shared/program/common_settings.hpp"

namespace seeker {
namespace {

using namespace std::chrono_literals;
using OrderedJson = nlohmann::ordered_json;

/// Long enough to load the largest map.
constexpr Time commandDeadline = 30s;

HttpReply health(const Snapshot& snapshot) {
    if (snapshot.isFresh(steadyNow())) return {.body = "ok\n"};
    return {503, "The main loop has hung.\n"};
}

HttpReply status(const Snapshot& snapshot) {
    OrderedJson players = OrderedJson::array();
    for (const PlayerSnapshot& player : snapshot.players) {
        players.push_back(
            {{"name", player.name},
             {"spectator", player.isSpectator},
             {"team", player.team == Team::None ? OrderedJson{}
                                                : OrderedJson(fields::nameAmong(teamNames, player.team))},
             {"score", player.score},
             {"ping_ms", player.pingMs},
             {"connected_s", player.connectedFor / 1s}});
    }
    const OrderedJson json{{"name", snapshot.name},
                           {"port", snapshot.port},
                           {"map", snapshot.map},
                           {"mode", factsOf(snapshot.mode).name},
                           {"phase", fields::nameAmong(phaseNames, snapshot.phase)},
                           {"scheme", nameOf(snapshot.scheme)},
                           {"has_password", snapshot.hasPassword},
                           {"uptime_s", (snapshot.takenAt - snapshot.startedAt) / 1s},
                           {"ticks", snapshot.totals.ticks},
                           {"projectiles", snapshot.projectiles},
                           {"bots", snapshot.bots},
                           {"max_players", snapshot.maxPlayers},
                           {"players", players}};
    // A map is named after its file, which need not be UTF-8.
    return {200, json.dump(2, ' ', false, OrderedJson::error_handler_t::replace) + "\n", "application/json"};
}

using Digest = std::array<unsigned char, crypto_hash_sha256_BYTES>;

Digest digestOf(std::string_view text) {
    Digest digest{};
    crypto_hash_sha256(digest.data(), reinterpret_cast<const unsigned char*>(text.data()), text.size());
    return digest;
}

/// Digests are compared, in constant time, so that not even the token's length shows.
bool bearsToken(const std::string& authorization, const Digest& token) {
    constexpr std::string_view scheme = "bearer ";
    if (lowerCase(authorization.substr(0, scheme.size())) != scheme) return false;
    return sodium_memcmp(digestOf(authorization.substr(scheme.size())).data(), token.data(), token.size()) ==
           0;
}

HttpReply awaitResult(std::future<CommandResult> pending, const std::atomic<bool>& isStopping) {
    HttpReply stopping{503, "The server is stopping.\n"};
    const Time deadline = steadyNow() + commandDeadline;
    while (pending.wait_for(50ms) != std::future_status::ready) {
        if (isStopping) return stopping;
        if (steadyNow() > deadline)
            return {503, "The main loop has not answered; the command may yet run.\n"};
    }
    try {
        CommandResult result = pending.get();
        if (!result.text.ends_with('\n')) result.text += '\n';
        return {result.isOk ? 200 : 400, result.text};
    } catch (const std::future_error&) {
        return stopping;
    }
}

/// So that whoever reads /status after a command's reply sees what the command did.
void awaitNextSnapshot(const SnapshotBoard& board, const std::atomic<bool>& isStopping) {
    const Time since = steadyNow();
    while (!isStopping && board.newest()->takenAt < since && steadyNow() < since + Snapshot::longestSilence) {
        std::this_thread::sleep_for(5ms);
    }
}

HttpReply command(const HttpRequest& request, const SnapshotBoard& board, CommandQueue& commands,
                  const std::optional<Digest>& token) {
    if (!token) return {403, "Commands are off: the server has no admin token.\n"};
    if (!bearsToken(request.authorization, *token)) return {401, "The bearer token is missing or wrong.\n"};
    const std::string line = request.body.substr(0, request.body.find_last_not_of(" \t\r\n") + 1);
    if (line.empty() || line.find_first_of("\r\n") != std::string::npos) {
        return {400, "The body must be one command line, such as: help\n"};
    }
    HttpReply reply = awaitResult(commands.submit(line), request.isStopping);
    if (reply.status == 200) awaitNextSnapshot(board, request.isStopping);
    return reply;
}

}  // namespace

std::vector<HttpRoute> httpRoutes(const SnapshotBoard& board, StallMeter& stalls, CommandQueue& commands,
                                  const std::string& adminToken) {
    using Method = HttpRoute::Method;
    const auto token = adminToken.empty() ? std::nullopt : std::optional{digestOf(adminToken)};
    return {
        {Method::Get, "/metrics",
         [&board, &stalls](const HttpRequest&) {
             return HttpReply{200, metricsText(*board.newest(), stalls.total(steadyNow())),
                              "text/plain; version=0.0.4; charset=utf-8"};
         }},
        {Method::Get, "/healthz", [&board](const HttpRequest&) { return health(*board.newest()); }},
        {Method::Get, "/status", [&board](const HttpRequest&) { return status(*board.newest()); }},
        {Method::Post, "/command",
         [&, token](const HttpRequest& request) { return command(request, board, commands, token); }},
    };
}

}  // namespace seeker

// What reaches a server beside the game: status queries, and the operator's commands and bans.
#include <fcntl.h>

#include <climits>
#include <sstream>

#include "client/session/lan_search.hpp"
#include "server/host/status_responder.hpp"
#include "server/ops/commands.hpp"
#include "shared/content/input_error.hpp"
#include "shared/content/player_text.hpp"
#include "tests/fuzz/targets/far_end.hpp"
#include "tests/fuzz/targets/sandbox.hpp"
#include "tests/fuzz/targets/target.hpp"
#include "tests/support/run_command.hpp"

namespace seeker::fuzz {
namespace {

using namespace std::chrono_literals;

/// As a browser puts a reply together, by Valve's rules.
Bytes joinedReply(const StatusDatagrams& parts) {
    constexpr std::size_t headerBytes = 12;
    if (parts.size() == 1) return parts.front();
    Bytes whole;
    for (std::size_t index = 0; index < parts.size(); ++index) {
        const Bytes& part = parts[index];
        require(part.size() > headerBytes && part[0] == 0xFE, "a part is marked as one, and is not empty");
        require(std::equal(part.begin(), part.begin() + 8, parts.front().begin()) && part[7] < 0x80,
                "parts share an id, which does not claim compression");
        require(part[8] == parts.size() && part[9] == index, "parts are counted and numbered");
        whole.insert(whole.end(), part.begin() + headerBytes, part.end());
    }
    return whole;
}

/// Whether a list of players, or of rules, holds just as many as its count says.
bool isWholeList(const Bytes& reply, StatusRequest::Kind kind) {
    const bool isRules = kind == StatusRequest::Kind::Rules;
    if (static_cast<char>(reply.at(4)) != (isRules ? 'E' : 'D')) return false;
    const int count = isRules ? 2 * (reply.at(5) | reply.at(6) << 8) : reply.at(5);
    std::size_t at = isRules ? 7 : 6;
    for (int index = 0; index < count; ++index) {
        if (!isRules && reply.at(at++) != index) return false;
        while (reply.at(at) != 0) ++at;
        at += isRules ? 1 : 9;
    }
    return at == reply.size();
}

/// Sends a request, and again with the challenge that comes back. Returns whether it was answered.
bool query(StatusResponder& responder, const Endpoint& from, const Bytes& bytes, Time now) {
    const StatusDatagrams replies = responder.respond(from, bytes, now);
    if (replies.empty()) return false;
    const std::optional<StatusChallenge> challenge = decodeStatusChallenge(replies.front());
    if (!challenge) return false;
    require(replies.size() == 1 && replies.front().size() <= bytes.size(),
            "a forged address is sent no more than the forger sent");
    StatusRequest request = decodeStatusRequest(bytes).value();
    request.challenge = *challenge;
    const StatusDatagrams parts = responder.respond(from, encodeStatusRequest(request), now);
    if (parts.empty()) return false;
    for (const Bytes& part : parts) require(part.size() <= maxStatusReplyBytes, "a part fits one datagram");
    const Bytes answer = joinedReply(parts);
    require(request.kind == StatusRequest::Kind::Info ? decodeServerInfo(answer).has_value()
                                                      : isWholeList(answer, request.kind),
            "a browser can read the server's answer");
    return true;
}

/// Each datagram goes both to a server and to a search. A reliable step names the server, and as many new
/// players as its detail says.
bool runStatus(std::string_view input) {
    ScriptedTransport transport;
    // Under a swarm a ship spawns anywhere, which is much quicker than finding it a place in a fight.
    Host host{{.match = {.bots = 2, .swarm = 1}}, smallArena(), transport};
    HostOptions options = host.options();
    Time now{};
    StatusResponder responder{host, now};
    LanListing listing;
    bool wasAnswered = false;
    for (const Step& step : readScript(input)) {
        const Endpoint from{.address = step.detail % 2 == 0 ? 127U : step.detail, .port = step.detail};
        if (step.kind == Step::Kind::Reliable) {
            options.name.assign(step.bytes.begin(), step.bytes.end());
            host.setOptions(options);
            for (int count = 0; count < step.detail; ++count)
                std::ignore = host.match().addPlayer(options.name);
        } else if (step.kind == Step::Kind::Datagram) {
            wasAnswered |= query(responder, from, step.bytes, now);
            std::ignore = listing.hear(from, step.bytes, now);
        } else {
            now += 100ms * step.detail;
        }
    }
    for (const LanGame& game : listing.games()) {
        require(game.info.name == cleanText(game.info.name, maxNameCharacters), "listed names are clean");
    }
    return wasAnswered || !listing.games().empty();
}

Seeds makeStatusSeeds() {
    const auto datagram = [](Bytes bytes) { return Step{Step::Kind::Datagram, 0, std::move(bytes)}; };
    const ServerInfo info{.serverId = 7, .name = "Café", .map = "hills", .players = 1, .maxPlayers = 8};
    return {
        writeScript({{Step::Kind::Reliable, 0, {'L', 'A', 'N'}}, datagram(encodeStatusRequest({}))}),
        writeScript({datagram(encodeStatusRequest({.kind = StatusRequest::Kind::Players}))}),
        writeScript({datagram(encodeStatusRequest({.kind = StatusRequest::Kind::Rules}))}),
        writeScript({{Step::Kind::Reliable, 40, Bytes(60, 'x')},
                     datagram(encodeStatusRequest({.kind = StatusRequest::Kind::Players}))}),
        writeScript({datagram(encodeStatusChallenge(5)), {.detail = 1}, datagram(encodeServerInfo(info))})};
}

/// What all runs share: it is slow to set up, and no command changes it.
struct Office {
    std::string mapFile = writeInner("pit.raw", std::string(18, '\x10'));
    Configuration configuration = loadConfiguration(
        {writeInner("server.toml", "map = 'pit.raw'\nmap_cell = 100\nturrets = false\nseed = 1\n"), {}});
    ServerLog log{open("/dev/null", O_WRONLY | O_CLOEXEC), LogFormat::Json};
};

/// Lines of commands, to a server with three players.
bool runCommands(std::string_view input) {
    constexpr int maxLines = 6;
    const std::string text = confined(input);
    const InSandbox here;
    static Office office;
    FarEnd players;
    Host host{office.configuration.server.host, smallArena(), players.near()};
    BanList bans{{}};
    Commands commands{host, office.configuration, bans, office.log};
    PeerId peer = 0;
    for (const char* name : {"Ann", "ann lee", "İ \"2\""}) players.join(host, ++peer, name);

    Time now{};
    bool isOk = true;
    std::istringstream lines{text};
    std::string line;
    for (int count = 0; count < maxLines && std::getline(lines, line); ++count) {
        host.receive(now);
        const CommandResult result = runToResult(commands, line, now, 1'700'000'000s + now);
        require(!result.text.empty(), "every command is answered");
        // Commands turn any exception into an answer, so the library's own would pass unseen.
        const bool isEcho = cleanText(line, INT_MAX).find("basic_string") != std::string::npos;
        require(isEcho || !result.text.starts_with("basic_string"), "errors are our own");
        isOk &= result.isOk;
        host.tick(now += host.match().arena().tickLength());
    }
    for (const Step& sent : players.takeSent()) {
        require(sent.kind != Step::Kind::Reliable || decodeMessage(sent.bytes), "players can read it all");
    }
    return isOk;
}

Seeds makeCommandSeeds() {
    return {"help\nstatus",
            "kick #1 be nice\nkick \"ann lee\"",
            "ban 2 10m too rude\nbans\nunban 192.0.2.2",
            "ban 192.0.2.9\nban Ann 7d\nbans",
            "say héllo\nbots 3\nscheme delta",
            "mode ctf\nmove 1 orange\npause\nresume",
            "set lobby on\nlobby\nstart",
            "mode storm\nset first_wave 9\nrestart",
            "map \"pit.raw\"\nreload",
            "map pit\nshutdown back soon"};
}

/// The text of bans.json, to which a ban is then added.
bool runBans(std::string_view input) {
    constexpr Time unixTime = 1'700'000'000s;
    const std::string added = "192.0.2.1";
    Bans before;
    std::string changed;
    try {
        before = parseBanFile(input).bans;
        changed = changedBanFile(input, {{added, Ban{.name = "Ann", .until = 1'800'000'000s}}}, unixTime);
    } catch (const InputError& error) {
        require(*error.what() != '\0', "a refusal has a cause");
        return false;
    }
    const Bans after = parseBanFile(changed).bans;
    require(after.at(added).until == 1'800'000'000s, "a new ban reads back");
    for (const auto& [address, ban] : before) {
        require(address == added || ban.hasEnded(unixTime) || after.at(address) == ban,
                "saving keeps the other bans");
    }
    return true;
}

Seeds makeBanSeeds() {
    return {
        R"({"version": 1, "bans": {"192.0.2.7": {"name": "Zoë", "reason": "spam", "until": 1800000000}}})",
        R"({"Version": 1.0, "note": [null, {"a": true}], "BANS": {"192.0.2.1": {"Until": "5", "by": -1},
"10.0.0.1": {"untill": 5, "Name": 7}, "10.0.0.2": {"until": 5}, "10.0.0.3": {"UNTIL": "soon"}}})",
        R"({"version": 1, "bans": {"10.0.0.1": {}, "10.0.0.1": {"until": 1.8e10, "Until": 5}}, "Bans": 0})"};
}

}  // namespace

const Target statusTarget{"status", runStatus, makeStatusSeeds};
const Target commandsTarget{"commands", runCommands, makeCommandSeeds};
const Target bansTarget{"bans", runBans, makeBanSeeds};

}  // namespace seeker::fuzz

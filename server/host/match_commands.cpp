#include "server/host/match_commands.hpp"

#include <fmt/format.h>

#include "shared/content/input_error.hpp"
#include "shared/content/names.hpp"
#include "shared/content/values.hpp"
#include "shared/program/common_settings.hpp"

namespace seeker {
namespace {

constexpr auto settableKeys = std::to_array<std::string_view>(
    {"score_limit", "time_limit", "bot_skill", "pickups", "turrets", "lobby", "first_wave"});
/// So many of them hold for the match that is being played.
constexpr std::size_t keysSetAtOnce = 2;

MapChoice chooseMap(const ServerSettings& settings, const std::string& nameOrFile) {
    MapChoice choice = settings.map;
    std::vector<std::string> known = settings.rotation;
    known.push_back(settings.map.nameOrFile);
    const auto titled = std::ranges::find(known, lowerCase(nameOrFile), [](const std::string& map) {
        return lowerCase(mapTitle({.nameOrFile = map}));
    });
    choice.nameOrFile = titled == known.end() ? nameOrFile : *titled;
    return choice;
}

}  // namespace

MatchCommands::MatchCommands(Interpreter& interpreter, Host& host, const ServerSettings& loaded,
                             CommandedSettings& commanded)
    : interpreter_(interpreter), host_(host), loaded_(loaded), commanded_(commanded) {
    host_.setModeSetter([this](GameMode mode) { change("mode", factsOf(mode).name); });
    const auto add = [this](std::string_view name, std::string_view arguments, std::string_view help,
                            std::string (MatchCommands::*run)(Request)) {
        interpreter_.add({name, arguments, help, std::bind_front(run, this)});
    };
    add("kick", "PLAYER [REASON]", "Drop a player, given by id or name", &MatchCommands::kick);
    add("move", "PLAYER TEAM", "Put a player on blue or orange", &MatchCommands::move);
    add("say", "TEXT", "Chat to everyone", &MatchCommands::say);
    add("map", "NAME|FILE", "Start a new match on that map", &MatchCommands::changeMap);
    add("mode", "NAME", "Start a new match in that mode", &MatchCommands::changeMode);
    add("bots", "N", "Add or remove bots until there are that many", &MatchCommands::setBots);
    add("set", "KEY VALUE", "Change a limit at once, or a rule from the next match", &MatchCommands::set);
    add("scheme", "NAME", "Change how projectiles are sent", &MatchCommands::setScheme);
    add("start", "", "End the lobby, ready or not", &MatchCommands::start);
    add("restart", "", "Play this match again from the start", &MatchCommands::restart);
    add("lobby", "", "Give this match up, and gather in the lobby", &MatchCommands::gather);
    add("pause", "", "Stop the match where it is", &MatchCommands::pause);
    add("resume", "", "Let it go on", &MatchCommands::resume);
}

void MatchCommands::change(const std::string& key, std::string_view text) {
    ServerSettings next = loaded_;
    HostOptions& options = next.host;
    options = host_.options();
    findSetting(serverSettings(next), key)->field.set(std::string{text});
    if (options.match.bots != host_.options().match.bots) {
        if (options.match.bots + host_.admittedCount() > maxShips)
            throw InputError(fmt::format("the limit is {} players and bots together", maxShips));
        // Places that earlier bots took are free again.
        options.maxPlayers = loaded_.host.maxPlayers;
        options.maxPlayers = countPlayerPlaces(next);
    }
    // A limit that was typed for kills makes no sense for captures.
    if (options.match.mode != host_.options().match.mode && commanded_.erase("score_limit") > 0)
        options.match.scoreLimit = loaded_.host.match.scoreLimit;
    host_.setOptions(std::move(options));
    commanded_[key] = text;
}

std::string MatchCommands::kick(Request request) {
    const Connection& player = takePlayer(host_.connections(), request.words);
    const std::string reason = textForPlayers(request.words);
    host_.kick(request.now, player.peer, "You were kicked" + (reason.empty() ? "." : ": " + reason));
    return fmt::format("kicked #{} {}", player.peer, player.name);
}

std::string MatchCommands::move(Request request) {
    const Connection& player = takePlayer(host_.connections(), request.words);
    const auto team = static_cast<Team>(1 + parseChoice(request.words, std::span{teamNames}.subspan(1)));
    if (player.isSpectator)
        throw InputError(fmt::format("#{} {} is only watching", player.peer, player.name));
    if (host_.match().standing().sides() != Sides::Two)
        throw InputError("this match does not have two teams; see mode");
    host_.movePlayer(player.peer, team);
    return fmt::format("moved #{} {} to {}", player.peer, player.name, fields::nameAmong(teamNames, team));
}

std::string MatchCommands::say(Request request) {
    const std::string text = textForPlayers(request.words);
    host_.say(text);
    return "said: " + text;
}

std::string MatchCommands::changeMap(Request request) {
    const std::string map =
        request.words.starts_with('"') ? takeWord(request.words) : std::string{request.words};
    const Arena& current = *host_.venue()->arena;
    const auto read = arenaReader(chooseMap(loaded_, map), weaponsOf(current), current.tickMs);
    return interpreter_.readInBackground([this, read]() -> Interpreter::Finish {
        return [this, venue = std::make_shared<const Venue>(read())](Time now) {
            host_.startNextMatch(now, venue);
            return "the map is now " + venue->arena->mapName;
        };
    });
}

std::string MatchCommands::changeMode(Request request) {
    change("mode", request.words);
    host_.startNextMatch(request.now, host_.venue());
    return fmt::format("the mode is now {}", factsOf(host_.options().match.mode).name);
}

std::string MatchCommands::setBots(Request request) {
    change("bots", request.words);
    return fmt::format("there are now {} bots", host_.options().match.bots);
}

std::string MatchCommands::set(Request request) {
    std::string word = takeWord(request.words);
    std::ranges::replace(word, '-', '_');
    const std::size_t index = parseChoice(word, settableKeys);
    const std::string key{settableKeys.at(index)};
    change(key, request.words);
    return fmt::format("{} is now {}{}", key, request.words,
                       index < keysSetAtOnce ? "" : ", from the next match");
}

std::string MatchCommands::setScheme(Request request) {
    const Scheme before = host_.options().scheme;
    change("scheme", request.words);
    // Naming the scheme in use brings back any client that has fallen back from it.
    if (host_.options().scheme == before) host_.setScheme(before);
    return fmt::format("the scheme is now {}", nameOf(host_.options().scheme));
}

std::string MatchCommands::start(Request request) {
    if (!host_.match().standing().isLobby)
        throw InputError("there is no lobby to end; restart begins a match anew");
    host_.startPlaying(request.now);
    return "the match has started";
}

std::string MatchCommands::restart(Request request) {
    host_.startPlaying(request.now);
    return "the match has started again";
}

std::string MatchCommands::gather(Request request) {
    if (!host_.options().match.hasLobby)
        throw InputError("this server has no lobby; set lobby on gives it one");
    host_.startNextMatch(request.now, host_.venue());
    return "everyone is in the lobby";
}

std::string MatchCommands::pause(Request request) {
    host_.setPaused(request.now, true);
    return "the match is paused";
}

std::string MatchCommands::resume(Request request) {
    host_.setPaused(request.now, false);
    return "the match goes on";
}

}  // namespace seeker

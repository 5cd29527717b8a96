#include "server/host/director.hpp"

#include "server/host/ballot.hpp"

namespace seeker {
namespace {

constexpr int allReadyMs = 3000;
/// Without a host to start it, one who has walked away must not keep the rest waiting.
constexpr int mostReadyMs = 30'000;
/// Every change sends everyone through joining, and may send them a map.
constexpr int shortestLobbyMs = 5000;

}  // namespace

Director::Director(const HostOptions& options, Connections& connections, const Stage& first, Chores& chores,
                   Rotation::Log log)
    : options_(options),
      connections_(connections),
      rotation_(options.rotation, first, chores, std::move(log)) {}

void Director::count() {
    // A vote is an index, which would pass to another map.
    const auto titleOf = [](const auto& map) -> const std::string& { return map->title; };
    if (!ballot_.maps.empty() &&
        !std::ranges::equal(ballot_.maps, options_.choices, {}, &BallotMap::title, titleOf)) {
        for (auto& [peer, connection] : connections_) connection.guest.vote.map.reset();
    }
    countVotes(connections_, options_, ballot_);
}

std::optional<Director::Change> Director::advance(const Stage& current) {
    if (!nextMode_ && current.match.standing().isLobby) return advanceLobby(current);
    if (!nextMode_ && current.match.standing().isOver) advanceResult(current);
    if (!nextMode_) return std::nullopt;
    std::shared_ptr<const Venue> venue = keepsVenue_ ? current.venue : rotation_.takeVenue(current);
    if (!venue) return std::nullopt;
    return Change{std::move(venue), *nextMode_};
}

std::optional<Director::Change> Director::advanceLobby(const Stage& current) {
    const Match& lobby = current.match;
    countDown(lobby);
    const Vote wanted = majorityAgainst(lobby);
    if (wanted == Vote{}) {
        if (lobbyEndTick_ && lobby.tick() >= *lobbyEndTick_)
            return Change{current.venue, options_.match.mode, true};
    } else if ((lobby.tick() - lobby.rules().firstTick) * lobby.arena().tickMs >= shortestLobbyMs) {
        adopt(wanted, current);
        keepsVenue_ = !wanted.map;
    }
    return std::nullopt;
}

void Director::advanceResult(const Stage& current) {
    // The map that leads is read and named while the result shows.
    const Vote leaders = winnersOf(ballot_, 1);
    rotation_.prefer(leaders.map ? options_.choices[*leaders.map] : nullptr, current);
    if (rotation_.isDue(current, options_.intermission)) adopt(leaders, current);
}

void Director::countDown(const Match& lobby) {
    int players = 0;
    int ready = 0;
    for (const auto& [peer, connection] : connections_) {
        players += connection.isPlayer() ? 1 : 0;
        ready += connection.isPlayer() && connection.guest.isReady ? 1 : 0;
    }
    const auto tickAfter = [&lobby](int ms) { return lobby.tick() + ms / lobby.arena().tickMs; };
    const bool areMostReady = !options_.hasHost && 2 * ready > players;
    mostReadyEndTick_ =
        areMostReady ? std::optional{mostReadyEndTick_.value_or(tickAfter(mostReadyMs))} : std::nullopt;
    const Tick soon = tickAfter(allReadyMs);
    const bool areAllReady = ready > 0 && ready == players;
    lobbyEndTick_ =
        areAllReady ? std::optional{std::min(lobbyEndTick_.value_or(soon), soon)} : mostReadyEndTick_;
}

Vote Director::majorityAgainst(const Match& lobby) const {
    Vote winners = winnersOf(ballot_, ballot_.majority);
    if (winners.map && ballot_.maps[*winners.map].title == lobby.arena().mapName) winners.map.reset();
    if (winners.mode == lobby.standing().mode) winners.mode.reset();
    return winners;
}

void Director::adopt(const Vote& winners, const Stage& current) {
    nextMode_ = winners.mode.value_or(options_.match.mode);
    if (winners.map) rotation_.prefer(options_.choices[*winners.map], current);
    // In a lobby, the vote on the other question goes on.
    const bool isLobby = current.match.standing().isLobby;
    for (auto& [peer, connection] : connections_) {
        if (winners.map || !isLobby) connection.guest.vote.map.reset();
        if (winners.mode || !isLobby) connection.guest.vote.mode.reset();
    }
}

bool Director::noteResult(const Match& match) {
    const Standing& standing = match.standing();
    if (!standing.isOver || std::exchange(isResultNoted_, true)) return false;
    ++tally_.matches;
    if (standing.sides() == Sides::AllBlue) {
        tally_.mostWaves = std::max(tally_.mostWaves.value_or(0), standing.scoreOf(Team::Blue));
        return false;
    }
    if (standing.winningTeam != Team::None) ++tally_.teamWins.at(standing.winningTeam == Team::Blue ? 0 : 1);
    bool isBots = standing.winner != noSlot;
    for (auto& [peer, connection] : connections_) {
        const bool isOnWinningTeam =
            standing.winningTeam != Team::None && connection.guest.team == standing.winningTeam;
        if (connection.slot == noSlot || (connection.slot != standing.winner && !isOnWinningTeam)) continue;
        ++connection.guest.wins;
        isBots = false;
    }
    if (isBots) ++tally_.botWins;
    return true;
}

void Director::onMatchStarted(const Stage& current) {
    rotation_.onMatchStarted(current);
    mostReadyEndTick_ = lobbyEndTick_ = std::nullopt;
    nextMode_.reset();
    keepsVenue_ = isResultNoted_ = false;
    for (auto& [peer, connection] : connections_) {
        connection.guest.isReady = false;
        if (!current.match.standing().isLobby) connection.guest.vote = {};
    }
    // In a lobby, players see the sides and can even them.
    if (!options_.match.hasLobby) evenDealtTeams();
}

/// Teams stay, unless so many have left one that the bots cannot make up for it.
void Director::evenDealtTeams() {
    int blueSurplus = 0;
    for (const auto& [peer, connection] : connections_) {
        if (connection.isPlayer() && connection.guest.team != Team::None)
            blueSurplus += connection.guest.team == Team::Blue ? 1 : -1;
    }
    // The latest to come are the first to be moved.
    const auto isUneven = [&] { return std::abs(blueSurplus) > options_.match.bots + 1; };
    for (auto each = connections_.rbegin(); each != connections_.rend() && isUneven(); ++each) {
        Guest& guest = each->second.guest;
        const Team larger = blueSurplus > 0 ? Team::Blue : Team::Orange;
        if (!each->second.isPlayer() || guest.isTeamChosen || guest.team != larger) continue;
        guest.team = rivalOf(larger);
        blueSurplus += larger == Team::Blue ? -2 : 2;
    }
}

}  // namespace seeker

#include "server/host/wishes.hpp"

#include <algorithm>

#include "server/host/ballot.hpp"

namespace seeker {
namespace {

std::ptrdiff_t countPlayersOn(Team team, const Match& match) {
    return std::ranges::count_if(
        match.roster(), [team](const PlayerRecord& each) { return !each.isBot && each.team == team; });
}

std::optional<std::string> refusalOfTeam(Team team, const Guest& guest, const Match& match) {
    const Standing& standing = match.standing();
    if (standing.sides() != Sides::Two) return "This mode has no teams to choose from.";
    if (standing.isLobby || standing.isOver || team == guest.team ||
        countPlayersOn(team, match) + 1 < countPlayersOn(rivalOf(team), match))
        return std::nullopt;
    return "During a match you can change sides only to even them.";
}

}  // namespace

std::optional<std::string> refusalOf(const Wish& wish, Connection& player, const Match& match,
                                     const HostOptions& options, Time now) {
    const bool isVote = wish.vote != Vote{};
    Allowance& allowance = isVote ? player.guest.votes : player.guest.otherWishes;
    if (!allowance.isLeft(now))
        return isVote ? "You are voting too fast; that vote was not counted."
                      : "Not so fast; try again in a moment.";
    allowance.spend(now);
    if (player.isSpectator) return "Spectators have no team and no vote.";
    if (isVote && !allowsVotes(options)) return "There is no voting here.";
    return wish.team ? refusalOfTeam(*wish.team, player.guest, match) : std::nullopt;
}

}  // namespace seeker

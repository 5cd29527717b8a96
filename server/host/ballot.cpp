#include "server/host/ballot.hpp"

#include <algorithm>

namespace seeker {
namespace {

std::optional<std::uint8_t> soleLeader(const auto& candidates, const auto& votesOf, int leastVotes) {
    const auto leader = std::ranges::max_element(candidates, {}, votesOf);
    if (leader == candidates.end()) return std::nullopt;
    const std::uint8_t most = std::invoke(votesOf, *leader);
    if (most < leastVotes || std::ranges::count(candidates, most, votesOf) > 1) return std::nullopt;
    return static_cast<std::uint8_t>(leader - candidates.begin());
}

}  // namespace

void countVotes(const Connections& connections, const HostOptions& options, Ballot& ballot) {
    ballot.maps.resize(allowsVotes(options) ? options.choices.size() : 0);
    for (std::size_t map = 0; map < ballot.maps.size(); ++map) {
        ballot.maps[map].title = options.choices[map]->title;
        ballot.maps[map].votes = 0;
    }
    ballot.modeVotes = {};
    ballot.majority = 0;
    if (ballot.maps.empty()) return;

    int voters = 0;
    for (const auto& [peer, connection] : connections) {
        if (!connection.isPlayer()) continue;
        ++voters;
        const Vote& vote = connection.guest.vote;
        if (vote.map && *vote.map < ballot.maps.size()) ++ballot.maps[*vote.map].votes;
        if (vote.mode) ++ballot.modeVotes.at(static_cast<std::size_t>(*vote.mode));
    }
    ballot.majority = static_cast<std::uint8_t>(voters / 2 + 1);
}

Vote winnersOf(const Ballot& ballot, int leastVotes) {
    Vote winners{.map = soleLeader(ballot.maps, &BallotMap::votes, leastVotes)};
    if (const auto mode = soleLeader(ballot.modeVotes, std::identity{}, std::max(leastVotes, 1)))
        winners.mode = static_cast<GameMode>(*mode);
    return winners;
}

}  // namespace seeker

// Counting the players' votes on the next map and mode.
#pragma once

#include "server/host/connection.hpp"
#include "server/host/host_options.hpp"

namespace seeker {

[[nodiscard]] inline bool allowsVotes(const HostOptions& options) {
    return options.match.hasLobby && !options.hasHost;
}

/// Fills in all but `own`, and reuses what the ballot holds.
void countVotes(const Connections& connections, const HostOptions& options, Ballot& ballot);

/// The map and the mode that lead alone, if they have at least so many votes.
[[nodiscard]] Vote winnersOf(const Ballot& ballot, int leastVotes);

}  // namespace seeker

#pragma once

#include <string>

#include "server/match/match_rules.hpp"
#include "shared/schemes/scheme_table.hpp"

namespace seeker {

struct HostOptions {
    std::string name = "Seeker";
    /// Empty for none.
    std::string password;
    /// Spectators included.
    int maxPlayers = 32;
    /// The silence after which either side gives up.
    Time timeout = std::chrono::seconds{15};
    Scheme scheme = defaultScheme();
    /// Per client, with all headers; 0 lifts the cap.
    int rateKbit = 20000;
    MatchRules match;
    /// The arenas of the matches that follow, round and round. If it is empty, the same one is played again.
    std::vector<std::shared_ptr<const Arena>> rotation;
    /// How long the result shows before the next match.
    Time intermission = std::chrono::seconds{8};
    /// Where each client's datagram numbers and epochs start.
    std::int64_t firstSequence = 0;
    std::uint16_t firstEpoch = 0;
};

}  // namespace seeker

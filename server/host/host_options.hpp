#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <string>

#include "server/match/match_rules.hpp"
#include "server/replication/send_options.hpp"
#include "shared/protocol/secrets.hpp"

namespace seeker {

/// A map of the rotation. It is read shortly before its turn, so that a long rotation takes no more memory
/// than two.
struct RotationMap {
    std::string title;
    /// May take seconds, run on any thread, and throw.
    std::function<std::shared_ptr<const Arena>()> read;
    /// What was read when the settings were checked, for as long as anyone holds it.
    std::weak_ptr<const Arena> checked;
};

using RotationMaps = std::vector<std::shared_ptr<const RotationMap>>;

struct HostOptions {
    std::string name = "Seeker";
    /// Empty for none.
    std::string password;
    /// Made from the password beforehand, or else the host will take the time to.
    std::optional<PasswordLock> lock;
    /// Spectators included.
    int maxPlayers = 32;
    /// The silence after which either side gives up.
    Time timeout = std::chrono::seconds{15};
    Scheme scheme = defaultScheme();
    /// Per client, with all headers; 0 lifts the cap.
    int rateKbit = 20000;
    SendOptions sending;
    MatchRules match;
    /// In a team match, the players of these names take these sides, however uneven that makes them.
    std::map<std::string, Team> fixedTeams;
    /// The maps of the matches that follow, round and round. If it is empty, the same one is played again.
    RotationMaps rotation;
    /// The maps that players may vote for, and the host's panel offers.
    RotationMaps choices;
    /// Whether one of the players runs the server. Otherwise, given a lobby, they vote.
    bool hasHost = false;
    /// How long the result shows before the next match.
    Time intermission = std::chrono::seconds{8};
    /// For a MatchRecorder; empty for none.
    std::filesystem::path recordFolder;
    /// Where each client's datagram numbers and epochs start.
    std::int64_t firstSequence = 0;
    std::uint16_t firstEpoch = 0;
};

}  // namespace seeker

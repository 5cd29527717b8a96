#pragma once

#include "server/host/allowance.hpp"
#include "shared/protocol/messages.hpp"

namespace seeker {

/// What a player keeps from match to match, and from one connection to the next.
struct Guest {
    /// None until the first match with two teams.
    Team team = Team::None;
    /// By the player or the operator. One who was only dealt a team may be dealt the other.
    bool isTeamChosen = false;
    std::uint16_t wins = 0;
    bool isReady = false;
    Vote vote;
    /// Each goes to everyone.
    Allowance votes{4, std::chrono::seconds{3}};
    Allowance otherWishes{8, std::chrono::seconds{1}};
    /// Of the wishes that are refused, those that are answered.
    Allowance refusals{1, std::chrono::seconds{1}};
};

}  // namespace seeker

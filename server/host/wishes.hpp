// What players ask for: to be ready, a team, a map or a mode.
#pragma once

#include "server/host/connection.hpp"
#include "server/host/host_options.hpp"

namespace seeker {

/// Spends the player's allowance. Gives the reason, in words for them, if the wish may not be granted.
[[nodiscard]] std::optional<std::string> refusalOf(const Wish& wish, Connection& player, const Match& match,
                                                   const HostOptions& options, Time now);

}  // namespace seeker

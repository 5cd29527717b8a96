#pragma once

#include "client/menu/map_chooser.hpp"
#include "shared/protocol/messages.hpp"

namespace seeker {

/// Call it within a card. Gives the vote that was cast, if any.
[[nodiscard]] std::optional<Vote> showVotePage(const Ballot& ballot, bool isLobby, MapChooser& maps);

}  // namespace seeker

#pragma once

#include "client/hud/hud_state.hpp"

namespace seeker {

/// Such as "Wins: Blue 2, Orange 1 · Ada 2, Bo 1". Empty until a match has ended.
[[nodiscard]] std::string describeWins(const WinTally& tally, std::span<const PlayerRecord> roster);

}  // namespace seeker

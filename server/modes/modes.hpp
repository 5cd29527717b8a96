// The rules of each mode are one file here. shared/sim/game_mode.hpp has what clients know of them.
#pragma once

#include <memory>
#include <span>

#include "server/match/match.hpp"

namespace seeker {

/// The ModeMaker that knows them all.
[[nodiscard]] std::unique_ptr<Mode> makeMode(World& world);

/// The arena that a match by those rules needs: the same, or a copy with its mode's weapons. Those that would
/// pass maxWeapons are left out, and the mode then fires the last weapon that there is.
[[nodiscard]] std::shared_ptr<const Arena> armedFor(const MatchRules& rules,
                                                    std::shared_ptr<const Arena> arena);

[[nodiscard]] std::unique_ptr<Mode> makeWarmUp(World& world);
[[nodiscard]] std::unique_ptr<Mode> makeFreeForAll(World& world);
[[nodiscard]] std::unique_ptr<Mode> makeTeams(World& world);
[[nodiscard]] std::unique_ptr<Mode> makeCaptureTheFlag(World& world);
[[nodiscard]] std::unique_ptr<Mode> makeStorm(World& world);
[[nodiscard]] std::span<const Weapon> stormWeapons();

}  // namespace seeker

#include "server/modes/modes.hpp"

#include "server/match/mode.hpp"

namespace seeker {
namespace {

struct ModeRow {
    ModeMaker make;
    std::span<const Weapon> (*weapons)() = nullptr;
};

/// Indexed by GameMode.
constexpr std::array modeRows{ModeRow{makeFreeForAll}, ModeRow{makeTeams}, ModeRow{makeCaptureTheFlag},
                              ModeRow{makeStorm, stormWeapons}};
static_assert(modeRows.size() == modeFacts.size());

const ModeRow& rowOf(GameMode mode) {
    return modeRows.at(static_cast<std::size_t>(mode));
}

}  // namespace

std::unique_ptr<Mode> makeMode(World& world) {
    return world.standing.isLobby ? makeWarmUp(world) : rowOf(world.standing.mode).make(world);
}

std::shared_ptr<const Arena> armedFor(const MatchRules& rules, std::shared_ptr<const Arena> arena) {
    const ModeRow& row = rowOf(rules.mode);
    if (row.weapons == nullptr || rules.swarm > 0) return arena;
    const std::span<const Weapon> weapons = row.weapons();
    auto armed = std::make_shared<Arena>(*arena);
    armed->addModeWeapons(weapons.first(std::min(weapons.size(), maxWeapons - arena->rules.size())));
    return armed;
}

}  // namespace seeker

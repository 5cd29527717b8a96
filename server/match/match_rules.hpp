#pragma once

#include <cstdint>
#include <optional>

#include "shared/pilot/pilot.hpp"
#include "shared/sim/standing.hpp"

namespace seeker {

struct MatchRules {
    int bots = 0;
    BotSkill botSkill = BotSkill::Normal;
    bool hasTurrets = true;
    GameMode mode = GameMode::FreeForAll;
    /// 0 lifts a limit. Unless set, the score's is the mode's own.
    std::optional<int> scoreLimit = 0;
    int timeLimitS = 0;
    bool hasPickups = false;
    /// The wave that a storm begins with.
    int firstWave = 1;
    /// Whether players gather before each match, and whether this is that gathering.
    bool hasLobby = false;
    bool isLobby = false;
    /// How long a new ship takes no damage, unless it fires first.
    int spawnShieldMs = 2500;
    /// Above 0, the standard load: this many projectiles are kept alive, and nothing else fires or takes
    /// damage.
    std::size_t swarm = 0;
    WeaponId swarmWeapon = 0;
    std::uint64_t seed = 1;
    /// Where the counters start. The first step is firstTick + 1.
    Tick firstTick = 0;
    ProjectileId firstProjectileId = 0;
    std::uint16_t firstLife = 0;
};

}  // namespace seeker

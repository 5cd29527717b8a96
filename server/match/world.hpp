#pragma once

#include "server/match/match_rules.hpp"
#include "server/match/slots.hpp"
#include "shared/sim/events.hpp"
#include "shared/sim/projectile_pool.hpp"
#include "shared/sim/ship.hpp"

namespace seeker {

/// What the parts of a match share.
struct World {
    /// The arena must outlive the world.
    World(const Arena& matchArena, const MatchRules& matchRules);

    /// Moves on to the next tick, which has no events yet.
    void beginTick();

    /// The only way in for a projectile: it starts from `frame` with exactly the values that are reported.
    /// A target that it cannot home on is left out. False if the shooter is not alive, there is no such
    /// weapon, the pool is full, or the match is over.
    bool launch(Launch order);

    [[nodiscard]] bool hasSwarm() const { return rules.swarm > 0; }
    /// Whether pilots may use their weapons and flares, and ships take damage.
    [[nodiscard]] bool isFighting() const { return !hasSwarm() && !standing.isOver; }
    [[nodiscard]] Tick ticksIn(int milliseconds) const { return milliseconds / arena.tickMs; }

    const Arena& arena;
    MatchRules rules;
    Standing standing;
    Props props;
    Random random;
    Tick tick;
    Slots slots;
    /// The bodies as this tick's projectiles see them.
    Frame frame;
    /// By slot: what its ship last flew with.
    std::array<Input, maxSlots> inputs{};
    ProjectilePool projectiles;
    ProjectileId nextProjectileId;
    TickEvents events;
};

}  // namespace seeker

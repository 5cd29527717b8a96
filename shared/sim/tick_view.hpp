#pragma once

#include "shared/sim/events.hpp"
#include "shared/sim/projectile_pool.hpp"
#include "shared/sim/ship.hpp"
#include "shared/sim/standing.hpp"

namespace seeker {

/// A match just after a step, be it running or recorded. It holds until the next.
struct TickView {
    const Arena& arena;
    Tick tick;
    const Frame& frame;
    /// By slot: what each ship flew with.
    std::span<const Input> inputs;
    const ProjectilePool& projectiles;
    const TickEvents& events;
    const std::vector<PlayerRecord>& roster;
    const Standing& standing;
    const Props& props;
};

}  // namespace seeker

#pragma once

#include <functional>

#include "shared/protocol/wire.hpp"
#include "shared/sim/projectile_pool.hpp"

namespace seeker {

/// The projectiles as the client would draw them at the moment its clock reaches a tick.
struct ShownTick {
    Tick tick = 0;
    const ProjectilePool& pool;
    /// Above 0 when that tick's data is late, and the pool's last step is carried on this far.
    float extrapolatedTicks = 0;

    [[nodiscard]] Vec3 position(const ProjectileGroup& group, std::size_t row) const {
        const Vec3 stepped = group.position[row];
        return extrapolatedTicks == 0 ? stepped
                                      : stepped + (stepped - group.previous[row]) * extrapolatedTicks;
    }
};

/// Hears of each tick at most once, in order; but again of those guessed during a long halt of the server.
using TickObserver = std::function<void(const ShownTick&)>;

}  // namespace seeker

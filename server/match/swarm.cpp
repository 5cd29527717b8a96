#include "server/match/swarm.hpp"

#include <algorithm>

namespace seeker {

Swarm::Swarm(World& world)
    : world_(world),
      size_(std::min(world.rules.swarm, maxLiveProjectiles)),
      rampTicks_(std::max(world.arena.rules.at(world.rules.swarmWeapon).lifetimeTicks, 1)) {}

void Swarm::replenish() {
    if (size_ == 0) return;
    ships_.clear();
    for (std::size_t slot = 0; slot < world_.frame.size(); ++slot) {
        if (world_.frame[slot].kind == BodyKind::Ship) ships_.push_back(static_cast<Slot>(slot));
    }
    if (ships_.empty()) {
        // Otherwise the next ship to join would launch the whole swarm in one tick.
        rampedTicks_ = 0;
        return;
    }

    rampedTicks_ = std::min(rampedTicks_ + 1, rampTicks_);
    const std::size_t wanted = size_ * rampedTicks_ / rampTicks_;
    const auto shipCount = static_cast<std::uint32_t>(ships_.size());
    for (std::size_t alive = world_.projectiles.size(); alive < wanted; ++alive) {
        const std::uint32_t shooter = world_.random.below(shipCount);
        Launch launch{.shooter = ships_[shooter], .weapon = world_.rules.swarmWeapon};
        if (shipCount > 1)
            launch.target = ships_[(shooter + 1 + world_.random.below(shipCount - 1)) % shipCount];
        world_.launch(launch);
    }
}

}  // namespace seeker

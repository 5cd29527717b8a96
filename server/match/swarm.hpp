#pragma once

#include <vector>

#include "server/match/world.hpp"

namespace seeker {

/// The standard load: keeps MatchRules::swarm projectiles alive, each from a random ship at a random other.
class Swarm {
public:
    /// The world must outlive the swarm.
    explicit Swarm(World& world);

    /// Launches as many as are missing.
    void replenish();
    [[nodiscard]] bool isRamping() const { return size_ > 0 && rampedTicks_ < rampTicks_; }

private:
    World& world_;
    std::size_t size_;
    /// Growing over one lifetime spreads the expiries, and so the launches that replace them, evenly.
    std::size_t rampTicks_;
    std::size_t rampedTicks_ = 0;
    std::vector<Slot> ships_;
};

}  // namespace seeker

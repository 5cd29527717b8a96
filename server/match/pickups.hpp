#pragma once

#include <vector>

#include "server/match/crew.hpp"

namespace seeker {

inline constexpr int repairHealth = 60;

/// Puts pickups into the props, and gives each to the first ship that touches it.
class Pickups {
public:
    /// The world must outlive this.
    Pickups(World& world, Mode& mode);

    /// Call it once the ships have moved.
    void step(Crew& crew);

private:
    struct Site {
        Pickup pickup;
        bool isStocked = false;
        /// When it is stocked again; or if it roams, when a pickup that nobody wanted goes.
        Tick changeTick = 0;
    };

    void keepUpWith(std::size_t pilotCount);
    [[nodiscard]] bool relocate(Site& site);
    void give(PickupKind kind, Slot slot, Crew& crew);

    World& world_;
    std::vector<Site> sites_;
    /// Fights wander, on a large map for kilometres, so without fixed sites the pickups follow them.
    bool isRoaming_ = false;
};

}  // namespace seeker

#pragma once

#include <vector>

#include "server/match/mode.hpp"
#include "shared/pilot/turret_gunner.hpp"

namespace seeker {

inline constexpr int turretRebuildMs = 20000;
/// Whatever its weapon allows, a turret fires no more often than this: it is a nuisance, not a rival.
inline constexpr int turretReloadMs = 5000;

/// The match's turrets: they stand where they were built, and are rebuilt there when destroyed.
class Turrets {
public:
    /// Builds them where the mode says, if the rules have any. Both must outlive them.
    Turrets(World& world, Mode& mode);

    /// Rebuilds those that are due, and turns the rest.
    void move();
    void fire();
    /// Ignores a slot that is not a turret's.
    void noteDeath(Slot slot);

private:
    struct Turret {
        Slot slot = noSlot;
        Body asBuilt;
        TurretOrder order;
        Tick nextShotTick = 0;
        Tick rebuildTick = 0;
    };

    World& world_;
    const Mode& mode_;
    WeaponId weapon_;
    std::vector<Turret> turrets_;
};

}  // namespace seeker

#pragma once

#include "shared/pilot/targeting.hpp"

namespace seeker {

/// Locks by itself, until the player picks a target; that one is kept for as long as it can be locked.
class LockChooser {
public:
    /// `presses` of the key for the next target have come since the last call. `isHeld` says that the
    /// server holds a full lock, which then stays on a target that ducks out of sight.
    [[nodiscard]] Slot choose(const Frame& frame, const Terrain& terrain, Slot own, const Body& ship,
                              int presses, bool isHeld) {
        isPicked_ = (isPicked_ && canLock(frame, own, ship, lock_)) || presses > 0;
        for (int press = 0; press < presses; ++press) lock_ = nextLock(frame, terrain, own, ship, lock_);
        if (!isPicked_) lock_ = chooseLock(frame, terrain, own, ship, lock_, isHeld);
        return lock_;
    }

private:
    Slot lock_ = noSlot;
    bool isPicked_ = false;
};

}  // namespace seeker

#include "shared/pilot/lock.hpp"

#include <algorithm>

#include "shared/pilot/targeting.hpp"

namespace seeker {

void Lock::step(const Arena& arena, const Frame& frame, Slot own, Slot wanted) {
    const Body& ship = frame[own];
    if (!ship.isAlive() || !canLock(frame, own, ship, wanted)) {
        *this = {};
        return;
    }
    const Target target{wanted, frame[wanted].life};
    if (target != target_) seenMs_ = 0;
    target_ = target;

    if (isInSight(arena.terrain, ship, frame[wanted])) {
        seenMs_ = std::min(seenMs_ + arena.tickMs, lockingMs);
        hiddenMs_ = 0;
        return;
    }
    hiddenMs_ += arena.tickMs;
    if (hiddenMs_ > (isFull() ? fullLockGraceMs : risingLockGraceMs)) *this = {};
}

std::uint8_t Lock::progress() const {
    return static_cast<std::uint8_t>(seenMs_ * fullLock / lockingMs);
}

Slot Lock::homingTarget(const Frame& frame) const {
    return isFull() && findBody(frame, target_) != nullptr ? target_.slot : noSlot;
}

}  // namespace seeker

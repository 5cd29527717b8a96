#pragma once

#include "shared/sim/arena.hpp"
#include "shared/sim/ship.hpp"

namespace seeker {

/// How long a target must be in sight before shots home on it.
inline constexpr int lockingMs = 500;
/// How long a lock outlasts the loss of sight. A full one lasts long enough to send a shot over the ridge.
inline constexpr int risingLockGraceMs = 300;
inline constexpr int fullLockGraceMs = 3000;

/// One ship's hold on the enemy that its pilot asks for.
class Lock {
public:
    /// One tick on, for the ship in slot `own`. Another target, or a death on either side, starts it anew.
    void step(const Arena& arena, const Frame& frame, Slot own, Slot wanted);

    /// noSlot until the target has been seen, and once the grace has run out.
    [[nodiscard]] Slot slot() const { return seenMs_ > 0 ? target_.slot : noSlot; }
    /// From 0 to fullLock.
    [[nodiscard]] std::uint8_t progress() const;
    /// What a shot from `frame` homes on: noSlot unless the lock is full and its target still lives.
    [[nodiscard]] Slot homingTarget(const Frame& frame) const;

private:
    [[nodiscard]] bool isFull() const { return seenMs_ == lockingMs; }

    Target target_;
    int seenMs_ = 0;
    int hiddenMs_ = 0;
};

}  // namespace seeker

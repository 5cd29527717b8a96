#pragma once

#include <vector>

#include "shared/sim/body.hpp"

namespace seeker {

/// The working copy of the bodies, and which slots have an owner. Joins, leaves and deaths change it at
/// once; the match copies it once a step, and that copy is all that projectiles and clients see.
class Slots {
public:
    explicit Slots(std::uint16_t firstLife) : firstLife_(firstLife) {}

    /// Takes the lowest free slot, and gives `body` a life in it.
    [[nodiscard]] Slot claim(const Body& body);
    void release(Slot slot);

    /// Starts a new life in a slot that is already owned.
    void revive(Slot slot, const Body& body);
    /// Ends the slot's life, if it has one. The owner keeps the slot.
    void kill(Slot slot);

    [[nodiscard]] Body& operator[](Slot slot) { return bodies_[slot]; }
    [[nodiscard]] const Frame& bodies() const { return bodies_; }

private:
    std::uint16_t firstLife_;
    Frame bodies_;
    std::vector<bool> isOwned_;
};

}  // namespace seeker

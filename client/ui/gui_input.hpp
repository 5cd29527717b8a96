#pragma once

#include <array>
#include <deque>
#include <set>

#include "client/media/event.hpp"

namespace seeker {

/// Hands events to ImGui. Version 1.86 sees only what is held at each frame. So events are queued, and no
/// frame takes both a press and its release: a tap is never lost, however slow the frames.
class GuiInput {
public:
    /// Switches on navigation by keyboard and gamepad.
    static void configure();

    void add(const Event& event) { queue_.push_back(event); }
    /// Call it before each frame.
    void feed();

private:
    void apply(const Event& event);
    void setKey(Key key, bool isDown);
    void releaseAll();
    void feedGamepad() const;

    std::deque<Event> queue_;
    std::set<Key> heldKeys_;
    /// Of whichever gamepad moved last. Axes run from -1 to 1.
    std::array<bool, padButtonCount> padButtons_{};
    std::array<float, padAxisCount> padAxes_{};
};

}  // namespace seeker

#pragma once

#include <optional>

#include "client/settings/preferences.hpp"
#include "shared/platform/desktop/key_scanner.hpp"

namespace seeker {

/// Adds to a window's key events where each key lies, and keeps track of what the layout prints there.
class Keyboard {
public:
    /// The preferences must outlive it.
    Keyboard(std::uintptr_t window, Preferences& preferences);

    /// Call it for each event, in order.
    void complete(Event& event);
    /// Call it whenever the window has no more events.
    void settle(float seconds);

private:
    void readCaps();

    KeyScanner scanner_;
    Preferences& preferences_;
    float sinceReadS_ = 0;
};

}  // namespace seeker

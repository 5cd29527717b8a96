// The real clocks. Only entry points and real-time loops read them; everything else is handed the time.
#pragma once

#include <chrono>

#include "shared/sim/units.hpp"

namespace seeker {

/// Never goes back; its zero means nothing.
[[nodiscard]] inline Time steadyNow() {
    return std::chrono::duration_cast<Time>(std::chrono::steady_clock::now().time_since_epoch());
}

/// For stamps that other processes compare with their own.
[[nodiscard]] inline Time unixNow() {
    return std::chrono::duration_cast<Time>(std::chrono::system_clock::now().time_since_epoch());
}

}  // namespace seeker

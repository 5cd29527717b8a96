#pragma once

#include "client/view/geometry.hpp"
#include "shared/sim/units.hpp"

namespace seeker {

struct FrameInfo {
    Time now;
    /// Since the frame before.
    float seconds = 0;
    Box window;
};

}  // namespace seeker

#pragma once

#include "shared/sim/units.hpp"

namespace seeker {

/// One direction of an emulated link. Chances are in [0, 1].
struct PathSpec {
    Time delay{};
    /// Each packet's delay varies by up to this much either way, so packets may overtake each other.
    Time jitter{};
    double loss = 0;
    double duplicate = 0;
};

struct LinkSpec {
    /// From the server to the client.
    PathSpec down;
    PathSpec up;

    [[nodiscard]] static LinkSpec bothWays(const PathSpec& path) { return {path, path}; }
};

}  // namespace seeker

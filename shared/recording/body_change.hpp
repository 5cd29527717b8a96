// How a recording tells where a body went. Unlike the wire it leaves the ships' rules out, so that they may
// change and old recordings still play: it only guesses what the controls did, and stores the difference.
#pragma once

#include "shared/sim/ship.hpp"

namespace seeker {

/// One slot at one tick. Of the input, only the turn, the throttle and the height are kept.
struct SteeredBody {
    Body body;
    Input controls;
};

struct BodyChange {
    /// Which of the fields below count.
    enum Part : std::uint8_t {
        Climb = 1,
        TurnControl = 2,
        ThrottleControl = 4,
        HeightControl = 8,
        Turn = 16,
        Speed = 32,
        /// Health, the shield, and whether it carries a flag.
        Condition = 64,
        /// All of `body`, as it is after the tick.
        Whole = 128,
    };

    std::uint8_t parts = 0;
    Input controls;
    /// Unless it is whole, its climb, turn and speed are added to the expected ones.
    Body body;
};

[[nodiscard]] BodyChange changeBetween(const SteeredBody& before, const SteeredBody& after, int tickMs);
[[nodiscard]] SteeredBody changed(SteeredBody before, const BodyChange& change, int tickMs);

}  // namespace seeker

#pragma once

#include <algorithm>

#include "shared/sim/units.hpp"

namespace seeker {

/// Allows a burst of something, and then one per interval.
class Allowance {
public:
    constexpr Allowance(int burst, Time interval) : interval_(interval), slack_((burst - 1) * interval) {}

    [[nodiscard]] bool isLeft(Time now) const { return wait(now) == Time{}; }
    /// Until there is one to spend.
    [[nodiscard]] Time wait(Time now) const {
        return fullAt_ > now + slack_ ? fullAt_ - slack_ - now : Time{};
    }
    [[nodiscard]] bool isFull(Time now) const { return fullAt_ <= now; }
    void spend(Time now) { fullAt_ = std::max(fullAt_, now) + interval_; }

private:
    Time interval_;
    Time slack_;
    Time fullAt_ = Time::min();
};

}  // namespace seeker

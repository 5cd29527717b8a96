#pragma once

#include <algorithm>
#include <optional>

#include "shared/sim/units.hpp"

namespace seeker {

/// The caller's time, less all that it has spent paused.
class PausableClock {
public:
    void setPaused(bool isPaused, Time now) {
        if (isPaused && !pausedAt_) pausedAt_ = now;
        if (isPaused || !pausedAt_) return;
        pausedFor_ += now - *pausedAt_;
        pausedAt_.reset();
    }

    [[nodiscard]] bool isPaused() const { return pausedAt_.has_value(); }
    [[nodiscard]] Time at(Time now) const { return pausedAt_.value_or(now) - pausedFor_; }
    /// When it will read `reading`, if it runs.
    [[nodiscard]] Time timeOf(Time reading) const {
        return std::min(reading, Time::max() - pausedFor_) + pausedFor_;
    }

private:
    std::optional<Time> pausedAt_;
    Time pausedFor_{};
};

}  // namespace seeker

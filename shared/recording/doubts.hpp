#pragma once

#include "shared/recording/playhead.hpp"

namespace seeker {

/// The ticks of a recording whose projectiles may not be the server's. That shows only some ticks later, so
/// this plays it all through.
class Doubts {
public:
    explicit Doubts(const Recording& recording);

    [[nodiscard]] bool cover(Tick tick) const;
    [[nodiscard]] Tick tickCount() const;
    /// Throws std::runtime_error if the recording plays otherwise than it was recorded.
    void requireNoDifference() const;

private:
    std::string name_;
    /// In order, and apart.
    std::vector<TickSpan> spans_;
    std::optional<Tick> firstDifference_;
};

}  // namespace seeker

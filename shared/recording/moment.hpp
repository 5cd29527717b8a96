#pragma once

#include "shared/recording/tick_record.hpp"

namespace seeker {

struct SpokenLine {
    Tick tick = 0;
    ChatLine line;

    friend bool operator==(const SpokenLine&, const SpokenLine&) = default;
};

/// All that holds in a recorded match at one tick, but for its projectiles.
struct Moment {
    /// Moves on to the record's tick.
    void apply(const TickRecord& record, Tick recordTick, int tickMs);

    Tick tick = 0;
    Time unixTime{};
    Frame frame;
    /// By slot.
    std::vector<Input> controls;
    ProjectileId nextId = 0;
    /// In the order of slots.
    std::vector<PlayerRecord> roster;
    Standing standing;
    Props props;
    /// The last few lines, for as long as a screen may show them. The oldest comes first.
    std::vector<SpokenLine> chat;

    friend bool operator==(const Moment&, const Moment&) = default;
};

}  // namespace seeker

#pragma once

#include <bitset>

#include "shared/protocol/ring.hpp"
#include "shared/protocol/update.hpp"

namespace seeker {

/// Puts the tracks' pieces together, in whatever order they come, into an unbroken run of frames.
class TrackStore {
public:
    explicit TrackStore(int tickMs);

    void clear();
    void add(const TrackPiece& piece);

    /// Every frame from the first up to this one is whole.
    [[nodiscard]] std::optional<Tick> completeTick() const { return completeTick_; }
    [[nodiscard]] Tick firstTick() const { return firstTick_; }
    /// Null unless it is whole and still kept.
    [[nodiscard]] const Frame* find(Tick tick) const;

private:
    /// The blocks of one tick that have come so far.
    struct Partial {
        Tick tick = noTick;
        std::bitset<maxBlocks> blocks;
        /// Known once the last block has come.
        std::size_t blockCount = 0;
        std::size_t slotCount = 0;
        std::vector<BodyChange> changes;

        [[nodiscard]] bool isWhole(Tick wanted) const;
    };
    struct Stored {
        Tick tick = noTick;
        Frame frame;
    };

    void complete(const Partial& partial, const Frame& before);

    int tickMs_;
    Tick keptTicks_;
    TickRing<Stored> frames_;
    TickRing<Partial> relative_;
    TickRing<Partial> absolute_;
    std::optional<Tick> completeTick_;
    Tick firstTick_ = 0;
};

}  // namespace seeker

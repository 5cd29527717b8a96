#pragma once

#include <bitset>

#include "shared/protocol/ring.hpp"
#include "shared/protocol/update.hpp"

namespace seeker {

/// Puts the tracks' pieces together, in whatever order they come, into an unbroken run of frames.
class TrackStore {
public:
    /// The arena must outlive it.
    explicit TrackStore(const Arena& arena);

    void clear();
    void add(const TrackPiece& piece);

    /// Every frame from the first up to this one is whole.
    [[nodiscard]] std::optional<Tick> completeTick() const { return completeTick_; }
    [[nodiscard]] Tick firstTick() const { return firstTick_; }
    /// Null unless it is whole and still kept.
    [[nodiscard]] const Frame* find(Tick tick) const;
    /// For a tick that find() has, by slot: the turn, throttle and height that each ship flew with.
    [[nodiscard]] std::span<const Input> controlsAt(Tick tick) const { return frames_[tick].controls; }

private:
    /// The pieces of one tick that have come so far.
    struct Partial {
        Tick tick = noTick;
        bool isAbsolute = false;
        std::bitset<maxPiecesPerTick> pieces;
        /// Known once the last piece has come.
        std::size_t pieceCount = 0;
        std::vector<TrackChange> changes;

        [[nodiscard]] bool isWhole(Tick wanted) const {
            return tick == wanted && pieces.count() == pieceCount;
        }
    };
    struct Stored {
        Tick tick = noTick;
        Frame frame;
        std::vector<Input> controls;
    };

    void complete(Partial& partial);

    Tick keptTicks_;
    Tracks tracks_;
    TickRing<Stored> frames_;
    TickRing<Partial> partials_;
    /// Mostly one tick is put together at a time, so they hand this memory on.
    std::vector<TrackChange> spareChanges_;
    std::optional<Tick> completeTick_;
    Tick firstTick_ = 0;
};

}  // namespace seeker

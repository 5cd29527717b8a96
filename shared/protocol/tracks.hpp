// Tracks: every body's state on every tick, as changes from the tick before. A body that merely
// coasts costs one bit. The bits are the same for every client, so the server encodes them once.
#pragma once

#include <array>

#include "shared/protocol/bit_stream.hpp"
#include "shared/sim/body.hpp"

namespace seeker {

/// A frame travels in blocks of this many slots, so that any block fits in any datagram.
inline constexpr std::size_t slotsPerBlock = 16;
inline constexpr std::size_t maxBlocks = maxSlots / slotsPerBlock;
inline constexpr std::size_t maxBlockBytes = 400;

/// How a body differs from what coasting would give.
struct BodyChange {
    /// The body's dirty mask.
    enum Bit : std::uint8_t { Turn = 1, Speed = 2, Climb = 4, Condition = 8, Whole = 16 };

    std::uint8_t mask = 0;
    /// Whole: the body. Otherwise the differences in turn, speed and climb, and the new health and shield.
    Body fields;
};

[[nodiscard]] BodyChange diffBody(const Body& before, const Body& after, int tickMs);
[[nodiscard]] Body applyChange(const Body& before, const BodyChange& change, int tickMs);

/// One block of one tick. It can be read without the frame that it changes.
struct TrackBlock {
    /// Whether the frame ends with this block.
    bool isLast = true;
    std::uint8_t count = 0;
    std::array<BodyChange, slotsPerBlock> changes;
};

/// At least 1: an empty frame still has to be announced.
[[nodiscard]] std::size_t blockCount(const Frame& frame);

/// Against an empty `before`, the block is absolute.
[[nodiscard]] TrackBlock diffBlock(const Frame& before, const Frame& after, std::size_t block, int tickMs);

void writeBlock(BitWriter& writer, const TrackBlock& block);
void readBlock(BitReader& reader, TrackBlock& block);

}  // namespace seeker

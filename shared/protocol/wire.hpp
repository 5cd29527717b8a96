// Widths and time limits that both ends of the wire rely on.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>

#include "shared/sim/units.hpp"

namespace seeker {

/// Rises with any change to the wire, or to what a flight or a ship's step computes.
inline constexpr std::uint16_t protocolVersion = 5;

/// The silence after which either end takes the link for broken. On a slow link, a map's pieces are seconds
/// apart.
[[nodiscard]] constexpr Time linkPatience(bool isDownloading) {
    return std::chrono::seconds{isDownloading ? 5 : 1};
}

/// The most that may pass between two updates: losing two in a row must not exhaust the link's patience.
inline constexpr int longestUpdateIntervalMs = 320;
inline constexpr int maxTicksPerUpdate = longestUpdateIntervalMs / minTickMs;
/// For this long without tracks a client carries everything on in a straight line, unless told otherwise.
inline constexpr int usualExtrapolationMs = 250;

/// Numbers the datagrams that one end sends. Like a Tick, it wraps only on the wire.
using Sequence = std::int64_t;
/// Rises whenever a client must start afresh.
using Epoch = std::uint16_t;
/// A way to replicate projectiles, by its place in the table of shared/schemes.
enum class Scheme : std::uint8_t {};

/// Enough for 4,000 years of ticks, and far from overflowing.
inline constexpr int fullCounterBits = 48;
inline constexpr int tickBits = 16;
inline constexpr int sequenceBits = 24;
inline constexpr int epochBits = 7;
inline constexpr int slotBits = 9;
static_assert(maxSlots == 1 << slotBits);

/// Before every real tick, and safe to subtract from.
inline constexpr Tick noTick = std::numeric_limits<Tick>::min() / 4;

/// How far back each side looks, in ticks. A launch that is sent at the oldest and delayed by the most
/// still finds all the tracks that it needs.
struct Horizons {
    explicit constexpr Horizons(int tickMs) : kept(std::max(4096 / tickMs, 64)) {}

    /// Both sides keep this many ticks of tracks: about four seconds.
    Tick kept;
    /// A client whose tracks are further behind than this starts afresh.
    Tick longestGap = kept * 3 / 4;
    /// A launch older than this is sent as a whole state instead.
    Tick oldestLaunch = kept / 2;
    /// An update this far behind the newest is dropped without an ack.
    Tick latestUpdate = kept / 4;
};

/// Codes a slot that may be noSlot, in few bits when it is low.
template <class Stream, class SlotValue>
void codeOptionalSlot(Stream& stream, SlotValue& slot) {
    auto shifted = static_cast<Slot>(slot + 1);
    stream.golomb(shifted, 5);
    stream.require(shifted <= maxSlots);
    if constexpr (Stream::isReading) slot = static_cast<Slot>(shifted - 1);
}

template <class Stream>
void codePastTick(Stream& stream, Tick& tick, Tick now) {
    auto ticksAgo = static_cast<std::uint32_t>(now - tick);
    stream.golomb(ticksAgo);
    tick = now - ticksAgo;
}

/// The ids in one datagram lie close together, so the first is the anchor for the rest.
class IdCoder {
public:
    template <class Stream>
    void code(Stream& stream, ProjectileId& id) {
        if (!anchor_) {
            stream.golomb(id, 16);
            anchor_ = id;
            return;
        }
        auto offset = static_cast<std::int32_t>(id - *anchor_);
        stream.signedGolomb(offset, 8);
        id = *anchor_ + static_cast<ProjectileId>(offset);
    }

private:
    std::optional<ProjectileId> anchor_;
};

}  // namespace seeker

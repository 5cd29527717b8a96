#pragma once

#include <functional>

#include "shared/recording/chunk.hpp"
#include "shared/recording/moment.hpp"
#include "shared/sim/tick_view.hpp"

namespace seeker {

/// What is recorded of a tick besides the match itself.
struct TickNotes {
    Time unixTime{};
    /// Said since the tick before.
    std::span<const ChatLine> chat;
    /// See TickRecord.
    std::uint32_t doubtedTicks = 0;
    /// Whether a key frame must follow, since the projectiles did not come from the last tick's.
    bool isFreshStart = false;
};

/// Turns the ticks of one match into the chunks that follow a recording's map. It compresses nothing, and its
/// work for a tick grows with what happened in it.
class Encoder {
public:
    using Sink = std::function<void(Chunk)>;

    /// A chunk is handed on once it spans `chunkLength`, so that is what a crash loses.
    Encoder(Time chunkLength, Sink sink) : chunkLength_(chunkLength), sink_(std::move(sink)) {}

    /// Ticks must rise, and may skip.
    void add(const TickView& view, const TickNotes& notes);
    /// Hands on the ticks that wait for their chunk to fill.
    void flush();

private:
    void describeChanges(const Moment& before, const TickView& view, Time unixTime);
    void describeEvents(const TickView& view, const TickNotes& notes);
    void describeProjectiles(const TickView& view);
    void addFirstKey(const TickView& view, const TickNotes& notes);
    void addRepeatedKey(const TickView& view);
    void sendKey(const TickView& view);

    Time chunkLength_;
    Sink sink_;
    /// As a reader has it.
    std::optional<Moment> moment_;
    Tick keyTick_ = 0;
    Chunk chunk_;
    TickRecord record_;
    std::vector<PlayerRecord> roster_;
};

}  // namespace seeker

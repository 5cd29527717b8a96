#pragma once

#include "shared/recording/header.hpp"
#include "shared/recording/tick_record.hpp"

namespace seeker {

/// Gives the records of a file that can be played, in order. After a damaged chunk those are the ones from
/// the next key frame on.
class RecordReader {
public:
    enum class Kind : std::uint8_t {
        /// It follows from the record before.
        Step,
        /// A key frame of a new tick: the first, or the first after a gap.
        Jump,
        /// A key frame of the tick that has just been given.
        Repeat,
    };

    /// The stream must outlive it.
    RecordReader(std::istream& stream, std::uint64_t size, const RecordingHeader& header);

    /// Goes on from a chunk, or from the end of one, as if nothing had been read.
    void moveTo(std::uint64_t offset);
    /// Returns false at the end, and the rest then mean nothing.
    [[nodiscard]] bool next();

    [[nodiscard]] Kind kind() const { return kind_; }
    [[nodiscard]] Tick tick() const { return tick_.value_or(0); }
    [[nodiscard]] const TickRecord& record() const { return record_; }
    [[nodiscard]] std::uint64_t chunkOffset() const { return chunkOffset_; }

    [[nodiscard]] bool hasMetEnd() const { return hasMetEnd_; }
    [[nodiscard]] bool hasMetDamage() const { return hasMetDamage_ || chunks_.hasSkipped(); }

private:
    /// Returns false at the end.
    bool openNextChunk();
    [[nodiscard]] std::optional<Kind> kindOf(const ChunkLabel& label) const;

    ChunkReader chunks_;
    std::size_t weaponCount_;
    Tick longestSpanTicks_;

    std::uint64_t chunkOffset_ = 0;
    Bytes content_;
    ByteReader bytes_;
    Tick nextTick_ = 0;
    int recordsLeft_ = 0;

    std::optional<Tick> firstTick_;
    std::optional<Tick> tick_;
    Kind kind_ = Kind::Jump;
    TickRecord record_;
    bool hasMetEnd_ = false;
    bool hasMetDamage_ = false;
};

}  // namespace seeker

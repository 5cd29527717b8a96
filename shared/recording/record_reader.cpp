#include "shared/recording/record_reader.hpp"

namespace seeker {

RecordReader::RecordReader(std::istream& stream, std::uint64_t size, const RecordingHeader& header)
    : chunks_(stream, size),
      weaponCount_(header.weapons.size() + header.modeWeapons.size()),
      longestSpanTicks_(longestRecording / std::chrono::milliseconds{header.tickMs}) {}

void RecordReader::moveTo(std::uint64_t offset) {
    chunks_.moveTo(offset);
    recordsLeft_ = 0;
    tick_.reset();
    hasMetEnd_ = false;
}

bool RecordReader::next() {
    while (recordsLeft_ > 0 || openNextChunk()) {
        readRecord(bytes_, record_, weaponCount_);
        if (!bytes_.hasFailed()) {
            --recordsLeft_;
            tick_ = nextTick_++;
            if (!firstTick_) firstTick_ = tick_;
            return true;
        }
        hasMetDamage_ = true;
        recordsLeft_ = 0;
    }
    return false;
}

bool RecordReader::openNextChunk() {
    while (!hasMetEnd_) {
        const std::optional<ChunkReader::Place> place = chunks_.findNext();
        if (!place) break;
        const ChunkLabel& label = place->label;
        hasMetEnd_ = label.kind == ChunkKind::End;
        // A later version may add kinds that this one can do without.
        if (label.kind != ChunkKind::Key && label.kind != ChunkKind::Ticks) continue;

        const std::optional<Kind> kind = kindOf(label);
        std::optional<Bytes> content = kind ? chunks_.readContent(*place) : std::nullopt;
        if (!kind || !content) {
            hasMetDamage_ = true;
            continue;
        }
        kind_ = *kind;
        chunkOffset_ = place->offset;
        content_ = std::move(*content);
        bytes_ = ByteReader{content_};
        nextTick_ = label.firstTick;
        recordsLeft_ = label.tickCount;
        return true;
    }
    return false;
}

std::optional<RecordReader::Kind> RecordReader::kindOf(const ChunkLabel& label) const {
    const Tick spanTicks = label.firstTick + label.tickCount - firstTick_.value_or(label.firstTick);
    if (label.tickCount == 0 || spanTicks > longestSpanTicks_) return std::nullopt;
    if (label.kind == ChunkKind::Ticks)
        return tick_ == label.firstTick - 1 ? std::optional{Kind::Step} : std::nullopt;
    if (label.tickCount != 1 || tick_ > label.firstTick) return std::nullopt;
    return tick_ == label.firstTick ? Kind::Repeat : Kind::Jump;
}

}  // namespace seeker

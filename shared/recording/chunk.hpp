// A recording's outer form: a signature and a version, then chunks that each stand or fall alone.
#pragma once

#include <istream>
#include <optional>

#include "shared/content/input_file.hpp"
#include "shared/recording/byte_stream.hpp"
#include "shared/sim/units.hpp"

namespace seeker {

inline constexpr std::uint32_t recordingFormat = 1;
inline constexpr const char* recordingExtension = ".seekrec";
/// Packed or not.
inline constexpr std::size_t maxChunkBytes = 256 * mebibyte;
inline constexpr Time longestRecording = std::chrono::hours{24};

enum class ChunkKind : std::uint8_t { Header = 'H', Map = 'M', Key = 'K', Ticks = 'T', End = 'E' };

struct ChunkLabel {
    ChunkKind kind = ChunkKind::End;
    /// These two are 0 unless it holds records.
    Tick firstTick = 0;
    std::uint16_t tickCount = 0;
};

struct Chunk {
    ChunkLabel label;
    Bytes content;
};

/// What a file starts with.
[[nodiscard]] Bytes recordingSignature(std::uint32_t format = recordingFormat);
/// As it stands in a file.
[[nodiscard]] Bytes packChunk(const Chunk& chunk);
/// The same for content that is compressed already.
[[nodiscard]] Bytes framePacked(const ChunkLabel& label, std::span<const std::uint8_t> packed);

/// Finds a file's chunks, past any damage between them.
class ChunkReader {
public:
    struct Place {
        ChunkLabel label;
        std::uint64_t offset = 0;
        std::uint32_t packedBytes = 0;
        std::uint32_t packedCrc = 0;
    };

    /// It reads no further than `size`. The stream must outlive it.
    ChunkReader(std::istream& stream, std::uint64_t size) : stream_(stream), size_(size) {}

    /// Empty if the file does not start as a recording does. The first chunk follows.
    [[nodiscard]] std::optional<std::uint32_t> readSignature();
    void moveTo(std::uint64_t offset) { offset_ = offset; }
    /// Empty at the end of the file, and at a chunk that is cut off.
    [[nodiscard]] std::optional<Place> findNext();
    /// Both are empty if the chunk is damaged.
    [[nodiscard]] std::optional<Bytes> readPacked(const Place& place);
    [[nodiscard]] std::optional<Bytes> readContent(const Place& place, std::size_t maxBytes = maxChunkBytes);

    [[nodiscard]] std::uint64_t offset() const { return offset_; }
    /// Whether it has passed over anything on the way to a chunk.
    [[nodiscard]] bool hasSkipped() const { return hasSkipped_; }

private:
    /// Fewer at the end of the file.
    [[nodiscard]] Bytes read(std::uint64_t offset, std::size_t count);

    std::istream& stream_;
    std::uint64_t size_;
    std::uint64_t offset_ = 0;
    bool hasSkipped_ = false;
};

}  // namespace seeker

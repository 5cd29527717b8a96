#include "shared/recording/chunk.hpp"

#include <zstd.h>

#include <algorithm>
#include <array>
#include <boost/crc.hpp>
#include <stdexcept>

namespace seeker {
namespace {

constexpr std::array<std::uint8_t, 8> fileMagic{'S', 'E', 'E', 'K', 'R', 'E', 'C', 0x1A};
constexpr std::uint32_t chunkMarker = 0x434B53D3;
constexpr std::size_t chunkHeadBytes = 27;
constexpr std::size_t scanBytes = std::size_t{64} << 10;
constexpr int compressionLevel = 6;
/// Far from overflowing, even in microseconds.
constexpr Tick lastPossibleTick = Tick{1} << 44;

std::uint32_t crcOf(std::span<const std::uint8_t> bytes) {
    boost::crc_32_type crc;
    crc.process_bytes(bytes.data(), bytes.size());
    return crc.checksum();
}

template <class Stream, class Place>
void codeHead(Stream& stream, Place& place) {
    std::uint32_t marker = chunkMarker;
    stream.fixed(marker);
    stream.require(marker == chunkMarker);
    stream.fixed(place.label.kind);
    stream.fixed(place.label.firstTick);
    stream.fixed(place.label.tickCount);
    stream.fixed(place.packedBytes);
    stream.fixed(place.packedCrc);
    stream.require(place.label.firstTick >= 0 && place.label.firstTick < lastPossibleTick);
}

std::optional<ChunkReader::Place> parseHead(std::span<const std::uint8_t> bytes) {
    ByteReader reader{bytes};
    ChunkReader::Place place;
    codeHead(reader, place);
    std::uint32_t crc = 0;
    reader.fixed(crc);
    if (reader.hasFailed() || crc != crcOf(bytes.first(chunkHeadBytes - sizeof crc))) return std::nullopt;
    return place;
}

}  // namespace

Bytes recordingSignature(std::uint32_t format) {
    Bytes bytes(fileMagic.begin(), fileMagic.end());
    ByteWriter{bytes}.fixed(format);
    return bytes;
}

Bytes packChunk(const Chunk& chunk) {
    Bytes packed(ZSTD_compressBound(chunk.content.size()));
    const std::size_t size = ZSTD_compress(packed.data(), packed.size(), chunk.content.data(),
                                           chunk.content.size(), compressionLevel);
    if (ZSTD_isError(size) != 0) throw std::runtime_error(ZSTD_getErrorName(size));
    return framePacked(chunk.label, std::span{packed}.first(size));
}

Bytes framePacked(const ChunkLabel& label, std::span<const std::uint8_t> packed) {
    const ChunkReader::Place place{label, 0, static_cast<std::uint32_t>(packed.size()), crcOf(packed)};
    Bytes bytes;
    ByteWriter writer{bytes};
    codeHead(writer, place);
    writer.fixed(crcOf(bytes));
    bytes.insert(bytes.end(), packed.begin(), packed.end());
    return bytes;
}

std::optional<std::uint32_t> ChunkReader::readSignature() {
    const Bytes bytes = read(0, fileMagic.size() + sizeof recordingFormat);
    ByteReader reader{bytes};
    for (const std::uint8_t expected : fileMagic) {
        std::uint8_t found = 0;
        reader.fixed(found);
        reader.require(found == expected);
    }
    std::uint32_t format = 0;
    reader.fixed(format);
    offset_ = bytes.size();
    return reader.hasFailed() ? std::nullopt : std::optional{format};
}

std::optional<ChunkReader::Place> ChunkReader::findNext() {
    const std::uint64_t expectedOffset = offset_;
    // Twice as much each time, so that a search costs no more than what it passes.
    for (std::size_t wanted = chunkHeadBytes;; wanted = std::min(2 * wanted, scanBytes)) {
        const Bytes bytes = read(offset_, wanted);
        if (bytes.size() < chunkHeadBytes) return std::nullopt;
        for (std::span rest{bytes}; rest.size() >= chunkHeadBytes; rest = rest.subspan(1), ++offset_) {
            std::optional<Place> place = parseHead(rest);
            if (!place) continue;
            hasSkipped_ = hasSkipped_ || offset_ != expectedOffset;
            place->offset = offset_;
            offset_ += chunkHeadBytes + place->packedBytes;
            return offset_ <= size_ ? place : std::nullopt;
        }
    }
}

std::optional<Bytes> ChunkReader::readPacked(const Place& place) {
    if (place.packedBytes > maxChunkBytes) return std::nullopt;
    Bytes packed = read(place.offset + chunkHeadBytes, place.packedBytes);
    if (crcOf(packed) != place.packedCrc) return std::nullopt;
    return packed;
}

std::optional<Bytes> ChunkReader::readContent(const Place& place, std::size_t maxBytes) {
    const std::optional<Bytes> packed = readPacked(place);
    if (!packed) return std::nullopt;
    // The values for an unknown size and for an error are above any limit.
    const std::uint64_t size = ZSTD_getFrameContentSize(packed->data(), packed->size());
    if (size > maxBytes) return std::nullopt;
    Bytes content(size);
    if (ZSTD_decompress(content.data(), content.size(), packed->data(), packed->size()) != size)
        return std::nullopt;
    return content;
}

Bytes ChunkReader::read(std::uint64_t offset, std::size_t count) {
    Bytes bytes(std::min<std::uint64_t>(count, size_ - std::min(offset, size_)));
    stream_.clear();
    stream_.seekg(static_cast<std::streamoff>(offset));
    stream_.read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes));
    bytes.resize(static_cast<std::size_t>(stream_.gcount()));
    return bytes;
}

}  // namespace seeker

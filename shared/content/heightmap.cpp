#include "shared/content/heightmap.hpp"

#include <fmt/core.h>
#include <stb_image.h>

#include <cmath>
#include <memory>

#include "shared/content/input_error.hpp"
#include "shared/sim/terrain.hpp"

namespace seeker {
namespace {

void checkSize(std::int64_t columns, std::int64_t rows) {
    if (columns < minMapSide || rows < minMapSide || columns > maxMapSide || rows > maxMapSide) {
        throw InputError(fmt::format("has {} x {} samples; the limit is {} to {} a side", columns, rows,
                                     minMapSide, maxMapSide));
    }
}

template <class SampleAt>
Heightmap fromNorthFirst(int columns, int rows, const SampleAt& sampleAt) {
    Heightmap map{.columns = columns, .rows = rows};
    const auto width = static_cast<std::size_t>(columns);
    map.samples.reserve(width * rows);
    for (int row = rows - 1; row >= 0; --row) {
        for (std::size_t column = 0; column < width; ++column)
            map.samples.push_back(sampleAt(row * width + column));
    }
    return map;
}

std::uint32_t byteAt(std::string_view bytes, std::size_t offset) {
    return static_cast<unsigned char>(bytes[offset]);
}

std::uint32_t bigEndianAt(std::string_view bytes, std::size_t offset) {
    return byteAt(bytes, offset) << 24U | byteAt(bytes, offset + 1) << 16U | byteAt(bytes, offset + 2) << 8U |
           byteAt(bytes, offset + 3);
}

/// stb would also take lossy formats, and allocates for sizes far beyond our limit.
void checkPngHeader(std::string_view bytes) {
    constexpr std::string_view signature = "\x89PNG\r\n\x1A\n";
    constexpr std::size_t chunkNameOffset = 12;
    constexpr std::size_t widthOffset = 16;
    constexpr std::size_t heightOffset = 20;
    if (!bytes.starts_with(signature)) throw InputError("is not a PNG image");
    if (bytes.size() < heightOffset + 4 || bytes.substr(chunkNameOffset, 4) != "IHDR") {
        throw InputError("is a damaged or truncated PNG image (no header)");
    }
    checkSize(bigEndianAt(bytes, widthOffset), bigEndianAt(bytes, heightOffset));
}

}  // namespace

Heightmap decodePng(std::string_view bytes) {
    checkPngHeader(bytes);
    int columns = 0;
    int rows = 0;
    int channels = 0;
    // An 8-bit sample comes back multiplied by 257, so both depths share one scale.
    const std::unique_ptr<stbi_us, decltype(&stbi_image_free)> pixels(
        stbi_load_16_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()),
                                 static_cast<int>(bytes.size()), &columns, &rows, &channels, 1),
        &stbi_image_free);
    if (!pixels) throw InputError("is a damaged or truncated PNG image");
    return fromNorthFirst(columns, rows, [&pixels](std::size_t index) { return pixels.get()[index]; });
}

Heightmap decodeRaw(std::string_view bytes) {
    const auto side = static_cast<std::size_t>(std::sqrt(static_cast<double>(bytes.size()) / 2));
    if (side * side * 2 != bytes.size()) {
        throw InputError(fmt::format("its {} bytes are not a square of 16-bit samples", bytes.size()));
    }
    const auto columns = static_cast<int>(side);
    checkSize(columns, columns);
    return fromNorthFirst(columns, columns, [bytes](std::size_t index) {
        return static_cast<std::uint16_t>(byteAt(bytes, 2 * index) | byteAt(bytes, 2 * index + 1) << 8U);
    });
}

}  // namespace seeker

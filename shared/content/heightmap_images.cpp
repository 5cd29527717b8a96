// PNG and PGM.
#include <stb_image.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <memory>

#include "shared/content/heightmap_grid.hpp"
#include "shared/content/text_encoding.hpp"
#include "shared/content/values.hpp"

namespace seeker {
namespace {

constexpr std::string_view pngSignature = "\x89PNG\r\n\x1A\n";
constexpr std::uint32_t largestSample = 0xFFFF;

std::uint32_t pngNumberAt(std::string_view bytes, std::size_t offset) {
    return numberAt<4, std::endian::big>(bytes, offset);
}

/// stb would also take lossy formats, and allocates for sizes far beyond our limit.
void checkPngHeader(std::string_view bytes) {
    constexpr std::size_t chunkNameOffset = 12;
    constexpr std::size_t widthOffset = 16;
    constexpr std::size_t heightOffset = 20;
    if (!bytes.starts_with(pngSignature)) throw InputError("is not a PNG image");
    if (bytes.size() < heightOffset + 4 || bytes.substr(chunkNameOffset, 4) != "IHDR") {
        throw InputError("is a damaged or truncated PNG image (no header)");
    }
    checkMapSize(pngNumberAt(bytes, widthOffset), pngNumberAt(bytes, heightOffset));
}

std::uint32_t crc32(std::string_view bytes) {
    static constexpr auto table = [] {
        std::array<std::uint32_t, 256> remainders{};
        for (std::uint32_t byte = 0; byte < remainders.size(); ++byte) {
            std::uint32_t rest = byte;
            for (int bit = 0; bit < 8; ++bit) rest = rest >> 1U ^ (rest & 1U) * 0xEDB88320U;
            remainders[byte] = rest;
        }
        return remainders;
    }();
    std::uint32_t crc = ~0U;
    for (const char byte : bytes) crc = table[(crc ^ static_cast<unsigned char>(byte)) & 0xFFU] ^ crc >> 8U;
    return ~crc;
}

/// stb skips the checksums, and would turn a damaged file into wrong ground.
void checkPngChunks(std::string_view bytes) {
    constexpr std::size_t frameBytes = 12;  // Length, name and checksum.
    bytes.remove_prefix(pngSignature.size());
    for (std::string_view name; name != "IEND";) {
        if (bytes.size() < frameBytes || bytes.size() - frameBytes < pngNumberAt(bytes, 0)) {
            throw InputError("is a truncated PNG image");
        }
        const std::string_view nameAndData = bytes.substr(4, 4 + std::size_t{pngNumberAt(bytes, 0)});
        name = nameAndData.substr(0, 4);
        const bool affectsPixels = name == "IHDR" || name == "PLTE" || name == "IDAT";
        if (affectsPixels && crc32(nameAndData) != pngNumberAt(bytes, 4 + nameAndData.size())) {
            throw InputError(fmt::format("is a damaged PNG image: the checksum of its {} is wrong", name));
        }
        bytes.remove_prefix(nameAndData.size() + 8);
    }
}

bool isPgmBlank(char letter) {
    return letter == ' ' || (letter >= '\t' && letter <= '\r');
}

void skipPgmComment(std::string_view& rest) {
    if (rest.starts_with('#')) rest.remove_prefix(std::min(rest.find_first_of("\r\n"), rest.size()));
}

void skipPgmBlanks(std::string_view& rest) {
    for (skipPgmComment(rest); !rest.empty() && isPgmBlank(rest.front()); skipPgmComment(rest))
        rest.remove_prefix(1);
}

std::uint32_t takePgmNumber(std::string_view& rest) {
    skipPgmBlanks(rest);
    if (rest.empty()) throw InputError("is truncated: it ends before its last sample");
    std::uint32_t number = 0;
    const auto result = std::from_chars(rest.data(), rest.data() + rest.size(), number);
    const std::string_view after = rest.substr(result.ptr - rest.data());
    if (result.ec != std::errc{} || !(after.empty() || isPgmBlank(after.front()) || after.front() == '#')) {
        throw InputError(fmt::format("is a damaged PGM image: expected a whole number, not {}",
                                     inQuotes(rest.substr(0, rest.find_first_of(" \t\r\n")))));
    }
    rest = after;
    return number;
}

/// One blank ends the header, since a sample may look like a second. The size tells that from a CRLF.
std::string_view takePgmRaster(std::string_view& rest, std::size_t rasterBytes) {
    skipPgmComment(rest);
    const std::size_t blanks = rest.starts_with("\r\n") && rest.size() >= rasterBytes + 2 ? 2 : 1;
    if (rest.size() < blanks + rasterBytes) throw InputError("is truncated: it ends before its last sample");
    const std::string_view raster = rest.substr(blanks, rasterBytes);
    rest.remove_prefix(blanks + rasterBytes);
    return raster;
}

}  // namespace

Heightmap decodePng(std::string_view bytes) {
    checkPngHeader(bytes);
    checkPngChunks(bytes);
    int columns = 0;
    int rows = 0;
    int channels = 0;
    errno = 0;
    // An 8-bit sample comes back multiplied by 257, so both depths share one scale.
    const std::unique_ptr<stbi_us, decltype(&stbi_image_free)> pixels(
        stbi_load_16_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()),
                                 static_cast<int>(bytes.size()), &columns, &rows, &channels, 1),
        &stbi_image_free);
    if (!pixels && errno == ENOMEM) throw std::bad_alloc();
    if (!pixels) throw InputError("is a damaged or truncated PNG image");
    return fillGrid(columns, rows, FirstRow::North,
                    [&pixels](std::size_t index) { return pixels.get()[index]; });
}

Heightmap decodePgm(std::string_view bytes) {
    if (bytes.starts_with(utf8ByteOrderMark)) bytes.remove_prefix(utf8ByteOrderMark.size());
    const bool isText = bytes.starts_with("P2");
    if (!isText && !bytes.starts_with("P5"))
        throw InputError("is not a PGM image, which begins with P2 or P5");
    bytes.remove_prefix(2);
    const std::uint32_t columns = takePgmNumber(bytes);
    const std::uint32_t rows = takePgmNumber(bytes);
    checkMapSize(columns, rows);
    const std::uint32_t white = takePgmNumber(bytes);
    if (white == 0 || white > largestSample) {
        throw InputError(fmt::format("its largest value must be from 1 to {}, not {}", largestSample, white));
    }
    const std::size_t count = std::size_t{columns} * rows;
    const bool isDeep = white > 0xFF;
    if (isText && bytes.size() < 2 * count) throw InputError("is truncated: it ends before its last sample");
    const std::string_view raster = isText ? "" : takePgmRaster(bytes, isDeep ? 2 * count : count);
    const auto valueAt = [&](std::size_t index) {
        if (isText) return takePgmNumber(bytes);
        return isDeep ? numberAt<2, std::endian::big>(raster, 2 * index) : numberAt<1>(raster, index);
    };
    Heightmap map = fillGrid(columns, rows, FirstRow::North, [&](std::size_t index) {
        const std::uint32_t value = valueAt(index);
        if (value > white)
            throw InputError(fmt::format("holds {}, above its largest value of {}", value, white));
        return (value * largestSample + white / 2) / white;
    });
    skipPgmBlanks(bytes);
    if (!bytes.empty())
        throw InputError(fmt::format("holds more than the {} x {} samples of its header", columns, rows));
    return map;
}

}  // namespace seeker

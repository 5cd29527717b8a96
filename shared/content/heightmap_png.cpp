// PNG. stb decodes it, after the checks that stb leaves out.
#define ZLIB_CONST
#include <stb_image.h>
#include <zlib.h>

#include <array>
#include <cerrno>
#include <memory>

#include "shared/content/heightmap_grid.hpp"

namespace seeker {
namespace {

constexpr std::string_view pngSignature = "\x89PNG\r\n\x1A\n";

std::uint32_t pngNumberAt(std::string_view bytes, std::size_t offset) {
    return numberAt<4, std::endian::big>(bytes, offset);
}

const Bytef* asZlibBytes(std::string_view bytes) {
    return reinterpret_cast<const Bytef*>(bytes.data());
}

/// stb would also take lossy formats, and allocates for sizes far beyond our limit.
/// Returns the most bytes that the pixels may unpack to.
std::size_t checkPngHeader(std::string_view bytes) {
    constexpr std::size_t chunkNameOffset = 12;
    constexpr std::size_t widthOffset = 16;
    constexpr std::size_t heightOffset = 20;
    constexpr std::size_t depthOffset = 24;
    constexpr std::size_t colourTypeOffset = 25;
    if (!bytes.starts_with(pngSignature)) throw InputError("is not a PNG image");
    if (bytes.size() <= colourTypeOffset || bytes.substr(chunkNameOffset, 4) != "IHDR") {
        throw InputError("is a damaged or truncated PNG image (no header)");
    }
    const std::uint32_t columns = pngNumberAt(bytes, widthOffset);
    const std::uint32_t rows = pngNumberAt(bytes, heightOffset);
    checkMapSize(columns, rows);

    constexpr std::array<std::size_t, 8> channelsByColourType{1, 0, 3, 1, 2, 0, 4, 0};
    const std::size_t pixelBytes = channelsByColourType[numberAt<1>(bytes, colourTypeOffset) % 8] *
                                   (numberAt<1>(bytes, depthOffset) > 8 ? 2 : 1);
    // For the filter byte of each row and interlaced pass, and the padding that some programs add.
    constexpr std::size_t slackBytes = std::size_t{1} << 20U;
    return pixelBytes * columns * rows + slackBytes;
}

/// Counts what compressed data unpacks to, and keeps none of it. stb would hold gigabytes before it looked.
class UnpackingLimit {
public:
    explicit UnpackingLimit(std::size_t maxBytes) : maxBytes_(maxBytes) {
        if (inflateInit2(&stream_, -MAX_WBITS) != Z_OK) throw std::bad_alloc();
    }
    ~UnpackingLimit() { inflateEnd(&stream_); }
    UnpackingLimit(const UnpackingLimit&) = delete;
    UnpackingLimit& operator=(const UnpackingLimit&) = delete;

    void check(std::string_view packed) {
        for (; headerBytesLeft_ > 0 && !packed.empty(); --headerBytesLeft_) packed.remove_prefix(1);
        stream_.next_in = asZlibBytes(packed);
        stream_.avail_in = static_cast<uInt>(packed.size());
        std::array<Bytef, 0x8000> unpacked;
        int status = Z_OK;
        while (status == Z_OK && stream_.avail_in > 0) {
            stream_.next_out = unpacked.data();
            stream_.avail_out = unpacked.size();
            status = inflate(&stream_, Z_NO_FLUSH);
            if (stream_.total_out > maxBytes_) {
                throw InputError("is a damaged PNG image: it unpacks to more pixels than its header gives");
            }
        }
        if (status != Z_OK && status != Z_STREAM_END) throw InputError("is a damaged PNG image");
    }

private:
    std::size_t maxBytes_;
    /// zlib's own header is passed over, since stb takes some that zlib would refuse.
    int headerBytesLeft_ = 2;
    z_stream stream_{};
};

/// stb skips the checksums, and would turn a damaged file into wrong ground.
void checkPngChunks(std::string_view bytes, std::size_t maxUnpackedBytes) {
    constexpr std::size_t frameBytes = 12;  // Length, name and checksum.
    UnpackingLimit limit{maxUnpackedBytes};
    bytes.remove_prefix(pngSignature.size());
    for (std::string_view name; name != "IEND";) {
        if (bytes.size() < frameBytes || bytes.size() - frameBytes < pngNumberAt(bytes, 0)) {
            throw InputError("is a truncated PNG image");
        }
        const std::string_view nameAndData = bytes.substr(4, 4 + std::size_t{pngNumberAt(bytes, 0)});
        name = nameAndData.substr(0, 4);
        const bool affectsPixels = name == "IHDR" || name == "PLTE" || name == "IDAT";
        if (affectsPixels && crc32_z(0, asZlibBytes(nameAndData), nameAndData.size()) !=
                                 pngNumberAt(bytes, 4 + nameAndData.size())) {
            throw InputError(fmt::format("is a damaged PNG image: the checksum of its {} is wrong", name));
        }
        if (name == "CgBI") throw InputError("is in Apple's own form of PNG; save it as a standard one");
        if (name == "IDAT") limit.check(nameAndData.substr(4));
        bytes.remove_prefix(nameAndData.size() + 8);
    }
}

}  // namespace

Heightmap decodePng(std::string_view bytes) {
    checkPngChunks(bytes, checkPngHeader(bytes));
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

}  // namespace seeker

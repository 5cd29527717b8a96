// PNG. libspng decodes it a row at a time, so only the heights are ever held whole.
#include <spng.h>

#include <algorithm>
#include <memory>
#include <span>

#include "shared/content/heightmap_grid.hpp"
#include "shared/content/input_file.hpp"

namespace seeker {
namespace {

/// Text and colour profiles are of no use here, but libspng unpacks them.
constexpr std::size_t maxPngMetadataBytes = 128 * mebibyte;
/// libspng's own limit.
constexpr int maxPngMetadataChunks = 1000;

/// As SPNG_FMT_RGBA16 has it. A shallower channel is stretched to the same range.
struct PngPixel {
    std::uint16_t red, green, blue, alpha;
};

void checkPngStatus(int status) {
    if (status == SPNG_OK || status == SPNG_EOI) return;
    if (status == SPNG_EMEM) throw std::bad_alloc();
    if (status == SPNG_ECHUNK_LIMITS) {
        throw InputError(fmt::format("has more metadata than the limit of {} MiB or {} chunks",
                                     maxPngMetadataBytes / mebibyte, maxPngMetadataChunks));
    }
    throw InputError(fmt::format("is a damaged or truncated PNG image ({})", spng_strerror(status)));
}

/// Rounded down to the file's own depth. The weights add up to 256, so a grey keeps its level.
std::uint16_t brightnessOf(PngPixel pixel, bool isDeep) {
    const int step = isDeep ? 1 : 257;
    const int level = (77 * pixel.red + 150 * pixel.green + 29 * pixel.blue) / 256;
    return static_cast<std::uint16_t>(level - level % step);
}

void decodeNextPngRow(spng_ctx* png, const spng_ihdr& header, std::span<std::uint16_t> samples,
                      std::span<PngPixel> pixels) {
    // Each pass of an interlaced image sets only some of a row's pixels.
    if (header.interlace_method != SPNG_INTERLACE_NONE) {
        std::ranges::transform(samples, pixels.begin(), [](std::uint16_t grey) {
            return PngPixel{grey, grey, grey};
        });
    }
    checkPngStatus(spng_decode_row(png, pixels.data(), pixels.size_bytes()));
    std::ranges::transform(pixels, samples.begin(),
                           [&](PngPixel pixel) { return brightnessOf(pixel, header.bit_depth == 16); });
}

}  // namespace

Heightmap decodePng(std::string_view bytes) {
    if (!bytes.starts_with("\x89PNG\r\n\x1A\n")) throw InputError("is not a PNG image");
    // Each chunk has a checksum already, and some programs get the compressed stream's own one wrong.
    const std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> png(spng_ctx_new(SPNG_CTX_IGNORE_ADLER32),
                                                                  &spng_ctx_free);
    if (!png) throw std::bad_alloc();
    checkPngStatus(spng_set_chunk_limits(png.get(), maxPngMetadataBytes, maxPngMetadataBytes));
    checkPngStatus(spng_set_png_buffer(png.get(), bytes.data(), bytes.size()));
    spng_ihdr header{};
    checkPngStatus(spng_get_ihdr(png.get(), &header));
    checkMapSize(header.width, header.height);
    checkPngStatus(spng_decode_image(png.get(), nullptr, 0, SPNG_FMT_RGBA16, SPNG_DECODE_PROGRESSIVE));

    Heightmap map{.columns = static_cast<int>(header.width), .rows = static_cast<int>(header.height)};
    map.samples.resize(std::size_t{header.width} * header.height);
    std::vector<PngPixel> pixels(header.width);
    for (spng_row_info next{}; spng_get_row_info(png.get(), &next) == SPNG_OK;) {
        const std::size_t start = std::size_t{header.height - 1 - next.row_num} * header.width;
        decodeNextPngRow(png.get(), header, std::span{map.samples}.subspan(start, header.width), pixels);
    }
    // The last checksum of the pixels is read only with what follows it.
    checkPngStatus(spng_decode_chunks(png.get()));
    return map;
}

}  // namespace seeker

#include "tests/support/png_encoder.hpp"

#include <spng.h>

#include <memory>
#include <stdexcept>

namespace seeker {

std::string encodePng(const PngKind& kind, std::string_view pixels) {
    const auto check = [](int status) {
        if (status != SPNG_OK) throw std::invalid_argument(spng_strerror(status));
    };
    const auto append = [](spng_ctx*, void* text, void* bytes, std::size_t count) {
        static_cast<std::string*>(text)->append(static_cast<const char*>(bytes), count);
        return 0;
    };
    const std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> png(spng_ctx_new(SPNG_CTX_ENCODER),
                                                                  &spng_ctx_free);
    std::string file;
    check(spng_set_png_stream(png.get(), append, &file));
    spng_ihdr header{.width = kind.columns,
                     .height = kind.rows,
                     .bit_depth = kind.depth,
                     .color_type = static_cast<std::uint8_t>(kind.colour),
                     .interlace_method = static_cast<std::uint8_t>(kind.isInterlaced)};
    check(spng_set_ihdr(png.get(), &header));
    spng_plte palette{};
    for (std::string_view rest = kind.palette; !rest.empty(); rest.remove_prefix(3)) {
        rest.copy(reinterpret_cast<char*>(&palette.entries[palette.n_entries++]), 3);
    }
    if (palette.n_entries > 0) check(spng_set_plte(png.get(), &palette));
    check(spng_encode_image(png.get(), pixels.data(), pixels.size(), SPNG_FMT_RAW, SPNG_ENCODE_FINALIZE));
    return file;
}

}  // namespace seeker

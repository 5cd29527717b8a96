// Decoders of heightmap files. Each throws InputError with the cause; the caller adds the file's name.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace seeker {

/// A file's grid, before the map flags give it a size in metres.
struct Heightmap {
    int columns = 0;
    int rows = 0;
    /// Row by row from the south-west corner; 65,535 is the largest possible sample.
    std::vector<std::uint16_t> samples;
};

/// 8 or 16 bits deep. The first row is north.
[[nodiscard]] Heightmap decodePng(std::string_view bytes);

/// A square of little-endian 16-bit samples, without a header. The first row is north.
[[nodiscard]] Heightmap decodeRaw(std::string_view bytes);

}  // namespace seeker

// Decoders of heightmap files. Each throws InputError with the cause; the caller adds the file's name.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace seeker {

/// A file's grid, before the map flags give it a size in metres.
struct Heightmap {
    int columns = 0;
    int rows = 0;
    /// Row by row from the south-west corner; 65,535 is the largest possible sample.
    std::vector<std::uint16_t> samples;
    float usualCellM = 8;
    /// Set if the format fixes it.
    std::optional<float> metresPerLevel;
};

/// Any colour type and depth. The first row is north.
[[nodiscard]] Heightmap decodePng(std::string_view bytes);

/// P2 (text) or P5 (binary), with any largest value. The first row is north.
[[nodiscard]] Heightmap decodePgm(std::string_view bytes);

/// A square of little-endian 16-bit samples, without a header. The first row is north.
[[nodiscard]] Heightmap decodeR16(std::string_view bytes);

/// As decodeR16(), or else 8-bit samples at one of Unity's sizes.
[[nodiscard]] Heightmap decodeRaw(std::string_view bytes);

/// Torque's terrain, version 3 or 7. The first row is south.
[[nodiscard]] Heightmap decodeTer(std::string_view bytes);

}  // namespace seeker

#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace seeker {

/// Numbered as in the format.
enum class PngColour : std::uint8_t { Grey = 0, Rgb = 2, Palette = 3, GreyAlpha = 4, RgbAlpha = 6 };

struct PngKind {
    std::uint32_t columns;
    std::uint32_t rows;
    std::uint8_t depth = 8;
    PngColour colour = PngColour::Grey;
    bool isInterlaced = false;
    /// Red, green and blue of each entry.
    std::string palette;
};

/// `pixels` are as the format packs them: big-endian, with each row starting on a whole byte.
[[nodiscard]] std::string encodePng(const PngKind& kind, std::string_view pixels);

}  // namespace seeker

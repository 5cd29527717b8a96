#pragma once

#include <SFML/System/Vector2.hpp>
#include <cstdint>
#include <vector>

#include "client/view/palette.hpp"

namespace seeker {

/// A square of RGBA pixels, row by row from the top left.
struct Image {
    explicit Image(int sidePx) : side(sidePx), bytes(offsetOf(0, sidePx)) {}

    void set(int x, int y, Colour colour) {
        std::size_t offset = offsetOf(x, y);
        for (const float share : {colour.red, colour.green, colour.blue, colour.alpha})
            bytes[offset++] = toByte(share);
    }
    [[nodiscard]] sf::Vector2u sizePx() const { return sf::Vector2u{sf::Vector2i{side, side}}; }
    [[nodiscard]] std::size_t offsetOf(int x, int y) const {
        return (static_cast<std::size_t>(y) * side + x) * 4;
    }

    int side;
    std::vector<std::uint8_t> bytes;
};

}  // namespace seeker

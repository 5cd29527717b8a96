// The look of the ground, which both views share: its colours and its woods. None of it touches play.
#pragma once

#include "client/view/palette.hpp"
#include "shared/sim/random.hpp"
#include "shared/sim/terrain.hpp"

namespace seeker::landscape {

inline constexpr float contourStepM = 10;
inline constexpr Colour leaves = rgb(0x275236);

[[nodiscard]] inline float saturate(float value) {
    return std::clamp(value, 0.F, 1.F);
}

/// Quicker than std::floor, which is a library call on plain x86-64.
[[nodiscard]] inline int floorOf(float value) {
    const int whole = static_cast<int>(value);
    return value < static_cast<float>(whole) ? whole - 1 : whole;
}

[[nodiscard]] inline float fractionOf(float value) {
    return value - static_cast<float>(floorOf(value));
}

[[nodiscard]] inline std::uint64_t hashOf(int x, int y) {
    return mixBits((static_cast<std::uint64_t>(x) << 32) + static_cast<std::uint32_t>(y) + 1);
}

/// From 0 to 1, by the lowest byte.
[[nodiscard]] inline float shareOf(std::uint64_t bits) {
    return static_cast<float>(bits & 0xFF) / 255;
}

/// Smooth value noise from 0 to 1, with features about 1 across. It repeats at a period that is a power of
/// two, or with 0 never.
[[nodiscard]] inline float noise(float x, float y, int period = 0) {
    const auto ease = [](float share) { return share * share * (3 - 2 * share); };
    const auto at = [mask = period - 1](int column, int row) {
        return shareOf(hashOf(column & mask, row & mask));
    };
    const int column = floorOf(x);
    const float across = ease(fractionOf(x));
    const auto along = [&](int row) { return at(column, row) * (1 - across) + at(column + 1, row) * across; };
    const float up = ease(fractionOf(y));
    return along(floorOf(y)) * (1 - up) + along(floorOf(y) + 1) * up;
}

struct Soil {
    /// Unlit.
    Colour colour;
    /// From 0 at the map's lowest point to at most 1.
    float altitude = 0;
    /// The chance of a tree, where it lies between 0 and 1.
    float treeDensity = 0;
};

/// `slope` is the rise over the run.
[[nodiscard]] Soil soilAt(const Terrain& terrain, Vec3 place, float slope);

}  // namespace seeker::landscape

#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "shared/sim/vec3.hpp"

namespace seeker {

inline constexpr int minMapSide = 2;
inline constexpr int maxMapSide = 8193;
inline constexpr float minMapCellM = 0.01F;
inline constexpr float maxMapCellM = 1000;
/// Above or below 0. Olympus Mons fits, and floats there are still 2 mm apart.
inline constexpr float maxGroundHeightM = 25000;
inline constexpr float maxMetresPerLevel = 10000;

/// All that defines a map but its samples.
struct TerrainShape {
    int columns = minMapSide;
    int rows = minMapSide;
    /// Metres between samples.
    float cellM = 8;
    /// The height of one step of a sample's value.
    float metresPerLevel = 256.F / 65535.F;
    /// The height of a sample of 0.
    float baseM = 0;

    [[nodiscard]] float metresAt(float level) const { return level * metresPerLevel + baseM; }

    friend bool operator==(const TerrainShape&, const TerrainShape&) = default;
};

/// Whether a shape is within the limits above.
[[nodiscard]] bool isValid(const TerrainShape& shape);

/// The ground: the bilinear surface through a grid of heights. Beyond the edge, the edge's height continues.
class Terrain {
public:
    /// `samples` holds columns × rows values, row by row from the south-west corner, which is at (0, 0).
    Terrain(TerrainShape shape, std::vector<std::uint16_t> samples);

    [[nodiscard]] const TerrainShape& shape() const { return shape_; }
    [[nodiscard]] std::span<const std::uint16_t> samples() const { return samples_; }
    [[nodiscard]] float widthM() const { return static_cast<float>(shape_.columns - 1) * shape_.cellM; }
    [[nodiscard]] float depthM() const { return static_cast<float>(shape_.rows - 1) * shape_.cellM; }
    [[nodiscard]] float minHeightM() const { return minHeightM_; }
    [[nodiscard]] float maxHeightM() const { return maxHeightM_; }

    /// Safe for any coordinates; NaN counts as 0.
    [[nodiscard]] float heightAt(float x, float y) const;
    /// The upward unit normal.
    [[nodiscard]] Vec3 normalAt(float x, float y) const;
    /// The share of the segment, in [0, 1], at which it first touches the ground; 0 if it starts below.
    /// Rising from the very surface is no contact, and a segment that is not finite touches nothing.
    [[nodiscard]] std::optional<float> firstContact(Vec3 from, Vec3 to) const;

private:
    TerrainShape shape_;
    /// Copies share them, so an arena can be made anew with other weapons, at no cost for the map.
    std::shared_ptr<const std::vector<std::uint16_t>> storage_;
    std::span<const std::uint16_t> samples_;
    float cellsPerMetre_;
    float minHeightM_ = 0;
    float maxHeightM_ = 0;
};

// Flights read this, so its order of operations is part of the protocol.
inline float Terrain::heightAt(float x, float y) const {
    const float east = std::min(std::max(0.F, x * cellsPerMetre_), static_cast<float>(shape_.columns - 1));
    const float north = std::min(std::max(0.F, y * cellsPerMetre_), static_cast<float>(shape_.rows - 1));
    const int column = std::min(static_cast<int>(east), shape_.columns - 2);
    const int row = std::min(static_cast<int>(north), shape_.rows - 2);
    const auto alongRow = [&](int index) {
        const float west = samples_[index];
        return west + (static_cast<float>(samples_[index + 1]) - west) * (east - static_cast<float>(column));
    };
    const float southLevel = alongRow(row * shape_.columns + column);
    const float northLevel = alongRow((row + 1) * shape_.columns + column);
    return shape_.metresAt(southLevel + (northLevel - southLevel) * (north - static_cast<float>(row)));
}

}  // namespace seeker

// A map's heights, compressed without loss for the download. Recordings hold them so too, and must always
// open.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "shared/sim/terrain.hpp"

namespace seeker {

/// Sealed, it is within one packet, so that each is acknowledged by itself.
inline constexpr std::size_t maxMapPieceBytes = 1116;

[[nodiscard]] std::vector<std::uint8_t> packHeights(const Terrain& terrain);

/// The most that packHeights() can make of a valid shape.
[[nodiscard]] std::size_t maxPackedBytes(const TerrainShape& shape);

/// Empty unless the bytes unpack to exactly the shape's samples; it never unpacks more than that.
[[nodiscard]] std::optional<Terrain> unpackHeights(const TerrainShape& shape,
                                                   std::span<const std::uint8_t> packed);

}  // namespace seeker

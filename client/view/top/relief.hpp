// Paints the ground in square tiles, as they come into view, so that the cost follows the window and not the
// map.
#pragma once

#include "client/view/image.hpp"
#include "shared/sim/terrain.hpp"

namespace seeker {

inline constexpr int tileSidePx = 128;

/// Tile (0, 0) has its south-west corner at the map's.
struct TileId {
    int east = 0;
    int north = 0;

    friend bool operator==(TileId, TileId) = default;
};

/// Shaded relief, north up. The image has a border of one pixel from its neighbours, to hide the seams.
[[nodiscard]] Image paintTile(const Terrain& terrain, TileId tile, float metresPerPixel,
                              int sidePx = tileSidePx);

}  // namespace seeker

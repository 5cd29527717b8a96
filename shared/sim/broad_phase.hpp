// Two grids that rule out most contacts with one read each. Both are indexed by the south-west corner of
// a segment's box, and answer for any segment that spans no more than their reach east and north.
#pragma once

#include <algorithm>
#include <vector>

#include "shared/sim/collision.hpp"

namespace seeker {

/// Heights that the ground stays below.
struct Ceilings {
    /// Keeps a corner that rounding has moved within its cell.
    static constexpr float slackCells = 0.005F;

    Ceilings(const Terrain& terrain, float leastReachM);

    [[nodiscard]] int cellOf(float metres, int cellCount) const {
        return static_cast<int>(
            std::min(std::max(0.F, metres * cellsPerMetre - slackCells), static_cast<float>(cellCount - 1)));
    }
    [[nodiscard]] float at(float west, float south) const {
        return heightsM[cellOf(south, rows) * columns + cellOf(west, columns)];
    }

    float reachM;
    float cellsPerMetre;
    int columns;
    int rows;
    /// Each covers its own cell and the three to the north and east.
    std::vector<float> heightsM;
};

/// The bodies that a segment could touch. The grid wraps round, so it serves a map of any size.
struct BodyGrid {
    static constexpr int side = 128;
    static constexpr float furthestCell = 1e9F;
    static constexpr std::int32_t none = -1;

    struct Link {
        Obstacle obstacle;
        std::int32_t cell = 0;
        std::int32_t next = none;
    };

    void assign(std::span<const Obstacle> obstacles, float segmentReachM);

    [[nodiscard]] int cellOf(float metres) const {
        return static_cast<int>(std::min(std::max(-furthestCell, metres * cellsPerMetre), furthestCell));
    }
    [[nodiscard]] static int indexOf(int column, int row) {
        return (row & (side - 1)) * side + (column & (side - 1));
    }
    /// The first link of that corner's list, or none.
    [[nodiscard]] std::int32_t at(float west, float south) const {
        return heads[indexOf(cellOf(west), cellOf(south))];
    }

    float reachM = 0;
    float cellsPerMetre = 0;
    std::vector<std::int32_t> heads = std::vector<std::int32_t>(std::size_t{side} * side, none);
    std::vector<Link> links;
};

}  // namespace seeker

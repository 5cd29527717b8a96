// The ground is drawn in square chunks. Each level of detail has chunks twice as wide as the one below, so
// the cost of a frame follows the view and not the map.
//
// Toward the far end of its level, a chunk's odd vertices slide onto their even neighbours, until it is the
// mesh of the next level. So levels meet without cracks, and change without a jump.
#pragma once

#include <vector>

#include "client/view/chase/lens.hpp"
#include "shared/sim/terrain.hpp"

namespace seeker {

inline constexpr int chunkCells = 16;

/// Chunk (0, 0) of every level has its south-west corner at the map's.
struct ChunkId {
    int level = 0;
    int east = 0;
    int north = 0;

    friend auto operator<=>(ChunkId, ChunkId) = default;
};

struct ChunkPlan {
    static constexpr int levels = 6;

    [[nodiscard]] float cellM(int level) const { return finestCellM * static_cast<float>(1 << level); }
    [[nodiscard]] float sideM(int level) const { return cellM(level) * chunkCells; }
    /// How far from the eye, over the ground, a level has become the next.
    [[nodiscard]] float reachM(int level) const { return reachInSides * sideM(level); }
    /// The share of that at which it starts to. The level below can stretch two diagonals past its own reach,
    /// and must meet this one unchanged.
    [[nodiscard]] float slideShare() const { return (reachInSides + 2.83F) / (2 * reachInSides); }

    float finestCellM = 4;
    /// Over 2.83.
    float reachInSides = 3.5F;
    /// Trees stand on the levels that reach no further than this.
    float treesM = 900;
};

/// From the lowest detail to the highest.
inline constexpr std::array chunkPlans{ChunkPlan{.finestCellM = 8, .reachInSides = 3, .treesM = 0},
                                       ChunkPlan{}, ChunkPlan{.reachInSides = 7, .treesM = 1800}};

/// Beyond the map's edge the ground falls away into a sea, at this height.
[[nodiscard]] inline float seaLevelOf(const Terrain& terrain) {
    return terrain.minHeightM() - 30;
}

/// Those that may be in view, without gap or overlap, and the nearest first, so that they hide the rest
/// early.
void selectChunks(const Terrain& terrain, const ChunkPlan& plan, const Lens& lens,
                  std::vector<ChunkId>& chunks);

}  // namespace seeker

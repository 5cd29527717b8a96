#pragma once

#include "client/view/chase/chunks.hpp"
#include "client/view/chase/daylight.hpp"

namespace seeker {

/// The light is in its colours already, shadows too.
struct GroundVertex {
    Vec3 position;
    /// Its alpha says how strongly contour lines show.
    ColourBytes colour{};
    /// Where it has slid to at its level's reach, and its red, green and blue there.
    Vec3 coarsePosition;
    float reachM = 0;
    Vec3 coarseColour;
};

struct ChunkMesh {
    /// The ground's come first, row by row from the south-west; then those of its trees.
    std::vector<GroundVertex> vertices;
    /// Three to a triangle.
    std::vector<std::uint16_t> indices;
};

[[nodiscard]] ChunkMesh buildChunk(const Terrain& terrain, const ChunkPlan& plan, ChunkId chunk);

/// Where the vertex shader puts it.
[[nodiscard]] Vec3 slidPositionOf(const GroundVertex& vertex, const ChunkPlan& plan, Vec3 eye);

}  // namespace seeker

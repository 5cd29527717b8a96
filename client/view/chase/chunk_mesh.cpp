#include "client/view/chase/chunk_mesh.hpp"

#include "client/view/landscape.hpp"

namespace seeker {
namespace {

using landscape::saturate;

constexpr int chunkSide = chunkCells + 1;
constexpr float shoreWidthM = 110;
constexpr Colour sea = rgb(0x1D5578);
constexpr Colour shore = rgb(0x4E4A4C);

constexpr int shadeSteps = 12;
constexpr float shadeStepGrowth = 1.42F;
/// The slope of the sun's rays over which its shadow fades in.
constexpr float penumbraSlope = 0.16F;

constexpr float treeCellM = 16;
constexpr int treeSides = 5;

float outsideM(const Terrain& terrain, float x, float y) {
    return length(
        Point{std::max({-x, x - terrain.widthM(), 0.F}), std::max({-y, y - terrain.depthM(), 0.F})});
}

float shownHeightAt(const Terrain& terrain, float x, float y) {
    const float groundM = terrain.heightAt(x, y);
    if (x >= 0 && y >= 0 && x <= terrain.widthM() && y <= terrain.depthM()) return groundM;
    const float fallen =
        saturate(outsideM(terrain, x, y) / shoreWidthM * (1 + landscape::noise(x / 70, y / 70)));
    return std::lerp(groundM, seaLevelOf(terrain), fallen * (2 - fallen));
}

float sunShareAt(const Terrain& terrain, Vec3 place, float stepM) {
    float share = 1;
    float alongM = 1.5F * stepM;
    for (int step = 0; step < shadeSteps && share > 0; ++step, alongM *= shadeStepGrowth) {
        const Vec3 ray = place + towardSun * alongM;
        share =
            std::min(share, 0.5F + (ray.z - shownHeightAt(terrain, ray.x, ray.y)) / (alongM * penumbraSlope));
    }
    return saturate(share);
}

struct Footing {
    Vec3 position;
    Vec3 normal;
    float slope = 0;
};

Footing footingAt(const Terrain& terrain, float x, float y, float stepM) {
    const float riseEast = shownHeightAt(terrain, x + stepM, y) - shownHeightAt(terrain, x - stepM, y);
    const float riseNorth = shownHeightAt(terrain, x, y + stepM) - shownHeightAt(terrain, x, y - stepM);
    const Vec3 normal{-riseEast, -riseNorth, 2 * stepM};
    return {{x, y, shownHeightAt(terrain, x, y)},
            normal / length(normal),
            length(Point{riseEast, riseNorth}) / (2 * stepM)};
}

/// Hollows see less of the sky than crests do.
float skyShareAt(const Terrain& terrain, Vec3 place) {
    constexpr float aroundM = 36;
    float aboveM = 0;
    for (const Point way : {Point{1, 0}, {0, 1}, {-1, 0}, {0, -1}})
        aboveM += place.z - shownHeightAt(terrain, place.x + way.x * aroundM, place.y + way.y * aroundM);
    return 1 + std::clamp(aboveM / (4 * aroundM), -0.3F, 0.15F);
}

/// The view from above mutes the ground to keep ships clear of it. In sun and haze that would look bleached.
Colour deepened(Colour paint) {
    const float grey = (paint.red + paint.green + paint.blue) / 3;
    return mix({grey, grey, grey, 1}, paint, 1.3F).lit(0.88F);
}

GroundVertex groundVertexAt(const Terrain& terrain, float x, float y, float cellM) {
    // Any finer, and the light would show the map's own cells.
    const float stepM = std::max(cellM, terrain.shape().cellM * 0.75F);
    const Footing footing = footingAt(terrain, x, y, stepM);
    const Vec3 place = footing.position;
    const landscape::Soil soil = landscape::soilAt(terrain, place, footing.slope);
    Colour paint = deepened(mix(soil.colour, landscape::leaves, 0.4F * saturate(soil.treeDensity)));
    const float beyond = saturate(outsideM(terrain, x, y) / 8);
    paint = mix(mix(paint, shore, 0.8F * beyond), sea, saturate(1 - (place.z - seaLevelOf(terrain)) / 4));
    Colour lit =
        inDaylight(paint, footing.normal, sunShareAt(terrain, place, stepM), skyShareAt(terrain, place));
    lit.alpha = saturate(footing.slope * 20) * (1 - beyond);
    return {.position = place, .colour = toBytes(lit)};
}

void slideOnto(GroundVertex& vertex, const GroundVertex& coarse, float reachM) {
    const auto share = [&coarse](std::size_t channel) {
        return static_cast<float>(coarse.colour.at(channel)) / 255;
    };
    vertex.coarseColour = {share(0), share(1), share(2)};
    vertex.coarsePosition = coarse.position;
    vertex.reachM = reachM;
}

void addGround(ChunkMesh& mesh, const Terrain& terrain, const ChunkPlan& plan, ChunkId chunk) {
    const auto vertexAt = [&](int column, int row, int level) {
        const float cellM = plan.cellM(chunk.level);
        return groundVertexAt(terrain, static_cast<float>(chunk.east * chunkCells + column) * cellM,
                              static_cast<float>(chunk.north * chunkCells + row) * cellM, plan.cellM(level));
    };
    std::array<GroundVertex, chunkSide / 2 + 1> coarseRow;
    for (int row = 0; row < chunkSide; ++row) {
        for (int column = 0; column < chunkSide; ++column) {
            GroundVertex& coarse = coarseRow.at(column / 2);
            if (row % 2 == 0 && column % 2 == 0) coarse = vertexAt(column, row, chunk.level + 1);
            mesh.vertices.push_back(vertexAt(column, row, chunk.level));
            slideOnto(mesh.vertices.back(), coarse, plan.reachM(chunk.level));
            if (row == 0 || column == 0) continue;
            const int here = row * chunkSide + column;
            for (const int back : {chunkSide + 1, chunkSide, 0, chunkSide + 1, 0, 1})
                mesh.indices.push_back(static_cast<std::uint16_t>(here - back));
        }
    }
}

/// A cone. On the last level that has trees, they sink into the ground.
void addTree(ChunkMesh& mesh, const Terrain& terrain, Vec3 root, std::uint64_t bits, float reachM,
             bool sinks) {
    // Lower than a ship can fly, since nothing strikes them.
    const float heightM = 4.5F + 3 * landscape::shareOf(bits);
    const Colour paint = mix(landscape::leaves, rgb(0x4C7438), landscape::shareOf(bits >> 8));
    const float sunShare = sunShareAt(terrain, root + Vec3{0, 0, heightM / 2}, treeCellM / 2);
    const auto add = [&](Vec3 offset, Vec3 normal, float light) {
        Colour lit = inDaylight(paint.lit(light), normal, sunShare);
        lit.alpha = 0;
        GroundVertex vertex{.position = root + offset, .colour = toBytes(lit)};
        slideOnto(vertex, vertex, reachM);
        if (sinks) vertex.coarsePosition = root;
        mesh.vertices.push_back(vertex);
    };
    const std::size_t tip = mesh.vertices.size();
    add({0, 0, heightM}, {0, 0, 1}, 1.15F);
    for (std::size_t side = 0; side < treeSides; ++side) {
        const Point out =
            forwardOf(360 * (static_cast<float>(side) / treeSides + landscape::shareOf(bits >> 16)));
        add(Vec3{out.x, out.y, -0.3F} * (0.42F * heightM), {0.9F * out.x, 0.9F * out.y, 0.43F}, 0.68F);
        for (const std::size_t index : {tip, tip + 1 + side, tip + 1 + (side + 1) % treeSides})
            mesh.indices.push_back(static_cast<std::uint16_t>(index));
    }
}

/// At most one stands in each cell of a grid that all levels share.
void addTrees(ChunkMesh& mesh, const Terrain& terrain, const ChunkPlan& plan, ChunkId chunk) {
    const int cells = static_cast<int>(plan.sideM(chunk.level) / treeCellM);
    for (int row = chunk.north * cells; row < (chunk.north + 1) * cells; ++row) {
        for (int column = chunk.east * cells; column < (chunk.east + 1) * cells; ++column) {
            const std::uint64_t bits = landscape::hashOf(column, row);
            const float x = (static_cast<float>(column) + landscape::shareOf(bits >> 8)) * treeCellM;
            const float y = (static_cast<float>(row) + landscape::shareOf(bits >> 16)) * treeCellM;
            const Footing footing = footingAt(terrain, x, y, treeCellM / 2);
            if (outsideM(terrain, x, y) > 0 ||
                1.6F * landscape::soilAt(terrain, footing.position, footing.slope).treeDensity <=
                    landscape::shareOf(bits))
                continue;
            addTree(mesh, terrain, footing.position, bits >> 24, plan.reachM(chunk.level),
                    plan.reachM(chunk.level + 1) > plan.treesM);
        }
    }
}

}  // namespace

ChunkMesh buildChunk(const Terrain& terrain, const ChunkPlan& plan, ChunkId chunk) {
    ChunkMesh mesh;
    addGround(mesh, terrain, plan, chunk);
    if (plan.reachM(chunk.level) <= plan.treesM) addTrees(mesh, terrain, plan, chunk);
    return mesh;
}

Vec3 slidPositionOf(const GroundVertex& vertex, const ChunkPlan& plan, Vec3 eye) {
    const float reached = length(Point{vertex.position.x - eye.x, vertex.position.y - eye.y}) / vertex.reachM;
    const float slid = saturate((reached - plan.slideShare()) / (1 - plan.slideShare()));
    return vertex.position * (1 - slid) + vertex.coarsePosition * slid;
}

}  // namespace seeker

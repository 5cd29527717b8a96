#include <gtest/gtest.h>

#include <set>

#include "client/view/chase/ground.hpp"
#include "shared/maps/maps.hpp"
#include "shared/sim/props.hpp"
#include "shared/sim/random.hpp"
#include "shared/sim/ship.hpp"
#include "tests/client/view/test_arena.hpp"

namespace seeker {
namespace {

Lens lensAt(Vec3 eye, float headingDeg) {
    return {eye, Axes::facing(headingDeg, -13), {0, 0, 1280, 720}};
}

std::vector<ChunkId> chunksOf(const Terrain& terrain, const ChunkPlan& plan, const Lens& lens) {
    std::vector<ChunkId> chunks;
    selectChunks(terrain, plan, lens, chunks);
    return chunks;
}

TEST(Chunks, CoverAllGroundInViewExactlyOnce) {
    const Terrain terrain = loadMap({"canyon"});
    Random random{1};
    for (int trial = 0; trial < 20; ++trial) {
        const ChunkPlan& plan = chunkPlans.at(trial % chunkPlans.size());
        const Lens lens = lensAt({random.between(0, 2048), random.between(0, 2048), 150}, 37.F * trial);
        const std::vector<ChunkId> chunks = chunksOf(terrain, plan, lens);
        for (int probe = 0; probe < 500; ++probe) {
            Vec3 at{random.between(0, 2048), random.between(0, 2048), 0};
            at.z = terrain.heightAt(at.x, at.y);
            if (!lens.seesBall(at, 0)) continue;
            const auto holds = [&](ChunkId chunk) {
                const float sideM = plan.sideM(chunk.level);
                return std::floor(at.x / sideM) == chunk.east && std::floor(at.y / sideM) == chunk.north;
            };
            ASSERT_EQ(std::ranges::count_if(chunks, holds), 1);
        }
    }
}

TEST(Chunks, MeetWithoutCracks) {
    const Terrain terrain = loadMap({"spires"});
    for (const ChunkPlan& plan : chunkPlans) {
        const Lens lens = lensAt({333, 257, 90}, 40);
        // In a closed surface, every edge of a triangle is that of exactly one other.
        using Corner = std::array<long, 3>;
        std::map<std::pair<Corner, Corner>, int> edges;
        for (const ChunkId chunk : chunksOf(terrain, plan, lens)) {
            const ChunkMesh mesh = buildChunk(terrain, plan, chunk);
            for (std::size_t index = 0; index < std::size_t{6} * chunkCells * chunkCells; ++index) {
                const auto cornerAt = [&](std::size_t at) {
                    const Vec3 slid = slidPositionOf(mesh.vertices[mesh.indices[at]], plan, lens.eye());
                    return Corner{std::lround(slid.x * 64), std::lround(slid.y * 64),
                                  std::lround(slid.z * 64)};
                };
                const Corner from = cornerAt(index);
                const Corner to = cornerAt(index % 3 == 2 ? index - 2 : index + 1);
                if (from != to) edges[std::minmax(from, to)] += from < to ? 1 : -1;
            }
        }
        EXPECT_GT(edges.size(), 10'000U);
        for (const auto& [edge, balance] : edges) {
            const Vec3 at = Vec3{float(edge.first[0]), float(edge.first[1]), float(edge.first[2])} / 64;
            const bool isInView = lens.seesBall(at, -100) && levelDistance(at, lens.eye()) < Lens::farM - 600;
            ASSERT_TRUE(balance == 0 || !isInView) << at.x << ", " << at.y;
        }
    }
}

TEST(Chunks, FewAreKeptOnTheWayAcrossAWideMap) {
    const Terrain wide{{.columns = 9, .rows = 9, .cellM = 1000}, std::vector<std::uint16_t>(81)};
    Ground ground{wide, chunkPlans.front()};
    std::vector<const ChunkMesh*> meshes;
    std::size_t widestView = 0;
    for (int step = 0; step < 30; ++step) {
        ground.look(lensAt({250.F * step, 250.F * step, 60}, 45), meshes);
        widestView = std::max(widestView, meshes.size());
        ASSERT_LE(ground.keptCount(), 7 * widestView);
        for (const ChunkMesh* mesh : meshes) ASSERT_FALSE(mesh->vertices.empty());
    }
}

TEST(Chunks, AWallShadesTheGroundOnItsFarSideFromTheSun) {
    const Terrain terrain = makeTerrain(65, 65, [](int column, int) { return column == 20 ? 60 : 0; });
    const auto lightOf = [&terrain](ChunkId chunk) {
        int sum = 0;
        for (const GroundVertex& vertex : buildChunk(terrain, {.treesM = 0}, chunk).vertices)
            sum += vertex.colour[0];
        return sum;
    };
    EXPECT_GT(lightOf({0, 1, 3}), 1.25 * lightOf({0, 3, 3}));
}

TEST(Chunks, TheNearestLieOnTheTrueGroundAndNoTreeReachesAShip) {
    const Terrain terrain = loadMap({"hills"});
    std::size_t treeCorners = 0;
    for (int east = 4; east < 24; ++east) {
        const ChunkMesh mesh = buildChunk(terrain, {}, {0, east, east});
        for (std::size_t index = 0; index < mesh.vertices.size(); ++index) {
            const Vec3 at = mesh.vertices[index].position;
            const bool isTree = index >= std::size_t{chunkCells + 1} * (chunkCells + 1);
            ASSERT_NEAR(at.z, terrain.heightAt(at.x, at.y), isTree ? minShipHeightM : 0);
            treeCorners += isTree ? 1 : 0;
        }
    }
    EXPECT_GT(treeCorners, 0U);
}

}  // namespace
}  // namespace seeker

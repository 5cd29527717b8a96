#include "client/view/chase/chunks.hpp"

#include <algorithm>

namespace seeker {
namespace {

/// Trees stand above the ground, and lean over a chunk's edge.
constexpr float overhangM = 10;

float rangeTo(ChunkId chunk, const ChunkPlan& plan, Vec3 eye) {
    const float sideM = plan.sideM(chunk.level);
    const auto gapM = [sideM](int index, float at) {
        return std::max(std::abs((static_cast<float>(index) + 0.5F) * sideM - at) - sideM / 2, 0.F);
    };
    return length(Point{gapM(chunk.east, eye.x), gapM(chunk.north, eye.y)});
}

bool mayBeSeen(ChunkId chunk, const Terrain& terrain, const ChunkPlan& plan, const Lens& lens) {
    const float sideM = plan.sideM(chunk.level);
    const Vec3 corner = Vec3{static_cast<float>(chunk.east), static_cast<float>(chunk.north), 0} * sideM;
    return rangeTo(chunk, plan, lens.eye()) < Lens::farM &&
           lens.seesBlock(
               corner + Vec3{-overhangM, -overhangM, seaLevelOf(terrain)},
               corner + Vec3{sideM + overhangM, sideM + overhangM, terrain.maxHeightM() + overhangM});
}

}  // namespace

void selectChunks(const Terrain& terrain, const ChunkPlan& plan, const Lens& lens,
                  std::vector<ChunkId>& chunks) {
    constexpr int top = ChunkPlan::levels - 1;
    const Vec3 eye = lens.eye();
    const auto indexOf = [&plan](float metres) {
        return static_cast<int>(std::floor(metres / plan.sideM(top)));
    };
    std::vector<ChunkId> waiting;
    for (int north = indexOf(eye.y - Lens::farM); north <= indexOf(eye.y + Lens::farM); ++north) {
        for (int east = indexOf(eye.x - Lens::farM); east <= indexOf(eye.x + Lens::farM); ++east)
            waiting.push_back({top, east, north});
    }
    chunks.clear();
    while (!waiting.empty()) {
        const ChunkId chunk = waiting.back();
        waiting.pop_back();
        if (!mayBeSeen(chunk, terrain, plan, lens)) continue;
        if (chunk.level == 0 || rangeTo(chunk, plan, eye) >= plan.reachM(chunk.level - 1)) {
            chunks.push_back(chunk);
            continue;
        }
        for (int part = 0; part < 4; ++part)
            waiting.push_back({chunk.level - 1, 2 * chunk.east + part % 2, 2 * chunk.north + part / 2});
    }
    std::ranges::sort(chunks, {}, [&](ChunkId chunk) { return rangeTo(chunk, plan, eye); });
}

}  // namespace seeker

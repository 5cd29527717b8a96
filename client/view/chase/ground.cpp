#include "client/view/chase/ground.hpp"

#include <algorithm>
#include <utility>

namespace seeker {
namespace {

/// Enough for a whole turn, and the way that it covers.
constexpr std::size_t viewsKept = 6;

}  // namespace

void Ground::look(const Lens& lens, std::vector<const ChunkMesh*>& meshes) {
    selectChunks(terrain_, plan_, lens, inView_);
    ++look_;
    meshes.clear();
    for (const ChunkId chunk : inView_) {
        Kept& kept = kept_[chunk];
        if (std::exchange(kept.lastLook, look_) == 0) kept.mesh = buildChunk(terrain_, plan_, chunk);
        meshes.push_back(&kept.mesh);
    }
    widestView_ = std::max(widestView_, inView_.size());
    if (kept_.size() > (viewsKept + 1) * widestView_) forgetTheOldest();
}

void Ground::forgetTheOldest() {
    std::vector<std::uint64_t> looks;
    looks.reserve(kept_.size());
    for (const auto& [chunk, kept] : kept_) looks.push_back(kept.lastLook);
    const auto oldestKept = looks.begin() + static_cast<std::ptrdiff_t>(viewsKept * widestView_);
    std::nth_element(looks.begin(), oldestKept, looks.end(), std::greater{});
    std::erase_if(kept_, [last = *oldestKept](const auto& each) { return each.second.lastLook <= last; });
}

}  // namespace seeker

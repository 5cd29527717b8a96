#pragma once

#include <map>

#include "client/view/chase/chunk_mesh.hpp"

namespace seeker {

/// Builds chunks as they come into view, and keeps those that were seen last.
class Ground {
public:
    /// The terrain must outlive it.
    Ground(const Terrain& terrain, const ChunkPlan& plan) : terrain_(terrain), plan_(plan) {}

    /// They hold until the next call.
    void look(const Lens& lens, std::vector<const ChunkMesh*>& meshes);

    [[nodiscard]] const ChunkPlan& plan() const { return plan_; }
    [[nodiscard]] std::size_t keptCount() const { return kept_.size(); }

private:
    struct Kept {
        ChunkMesh mesh;
        std::uint64_t lastLook = 0;
    };

    void forgetTheOldest();

    const Terrain& terrain_;
    ChunkPlan plan_;
    std::uint64_t look_ = 0;
    std::vector<ChunkId> inView_;
    /// In chunks. A glance straight down must not empty the store.
    std::size_t widestView_ = 0;
    std::map<ChunkId, Kept> kept_;
};

}  // namespace seeker

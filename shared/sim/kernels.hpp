// The vector paths. The widest instruction set that the processor has is picked at run time, and every
// one gives the same bits as the scalar code. They take whole vectors only, and return the row
// where they stopped; the caller runs the scalar code on the rest.
#pragma once

#include <array>

#include "shared/sim/broad_phase.hpp"
#include "shared/sim/projectile_pool.hpp"

namespace seeker {

/// What a steering projectile reads of a frame, packed so that it takes one load.
struct TargetTable {
    /// A living body's centre, then the bits of its Target.
    using Entry = std::array<float, 4>;

    void assign(const Frame& frame);

    /// By slot. The last stands for no target.
    alignas(sizeof(Entry)) std::array<Entry, maxSlots + 1> entries;
};

/// stepProjectile() from `previous` to `position`. The rows of expiring ids are left meaningless.
std::size_t stepRows(ProjectileGroup& group, const FlightRules& rules, const Terrain& terrain,
                     const TargetTable& targets, std::vector<ProjectileId>& expired);

/// Appends those rows, from `first` up to `end`, whose last step the two grids cannot clear.
std::size_t screenRows(const ProjectileGroup& group, std::size_t first, std::size_t end,
                       const Ceilings& ceilings, const BodyGrid& bodies, std::vector<std::int32_t>& suspects);

/// The instruction sets that this build has and this processor runs, the widest first.
[[nodiscard]] std::vector<std::string> vectorTargets();
/// For tests and benchmarks: use that one from now on. It is not thread-safe.
void chooseVectorTarget(std::size_t index);

}  // namespace seeker

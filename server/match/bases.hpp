#pragma once

#include <array>

#include "shared/sim/terrain.hpp"

namespace seeker {

/// Two places on the ground, opposite each other about the map's middle and up to 1.3 km apart. Of many such
/// pairs, it is the one whose ends are most alike in what decides a fight: how high they and their approaches
/// lie, and how much of the sky round them is in view. The western comes first.
[[nodiscard]] std::array<Vec3, 2> findFairBases(const Terrain& terrain);

}  // namespace seeker

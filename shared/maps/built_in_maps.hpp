// Generated with exactly rounded operations alone, so that every machine makes the same samples.
#pragma once

#include "shared/sim/terrain.hpp"

namespace seeker {

/// Rolling ground, crossed by ridges that stop a straight missile.
[[nodiscard]] Terrain makeHills();
/// A plateau, cut by winding canyons that are wide enough to fly.
[[nodiscard]] Terrain makeCanyon();
[[nodiscard]] Terrain makeFlat();
/// A plain crowded with pillars of rock: there is cover on every side, and few locks last.
[[nodiscard]] Terrain makeSpires();
/// A small bowl with a peak in it: all are in range, and only the peak and the rim hide anyone.
[[nodiscard]] Terrain makeCrater();
/// Two open halves, and between them a wall with three passes.
[[nodiscard]] Terrain makeDivide();

}  // namespace seeker

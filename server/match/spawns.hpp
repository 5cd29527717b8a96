// Where ships and turrets appear, on a map of any size and shape.
#pragma once

#include <vector>

#include "shared/sim/body.hpp"
#include "shared/sim/random.hpp"
#include "shared/sim/terrain.hpp"

namespace seeker {

/// A ship anywhere on the map, on any heading.
[[nodiscard]] Body spawnAnywhere(const Terrain& terrain, Random& random);

/// A ship a few seconds' flight from the enemies of `team`, facing one of them, on the side of its friends.
[[nodiscard]] Body spawnNearFight(const Terrain& terrain, const Frame& bodies, Team team, Random& random);

/// A few turrets on high ground, well apart. A small map gets fewer.
[[nodiscard]] std::vector<Body> placeTurrets(const Terrain& terrain, Random& random);

}  // namespace seeker

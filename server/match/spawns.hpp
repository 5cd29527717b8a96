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

/// A ship at that point, or as near to it as the map's border allows, facing another.
[[nodiscard]] Body spawnAt(const Terrain& terrain, Vec3 point, Vec3 facing);

/// The ground under the point, or as near to it as the map's border allows.
[[nodiscard]] Vec3 groundWithinBorder(const Terrain& terrain, Vec3 point);

/// A point at that distance, on any bearing. It may lie off the map.
[[nodiscard]] Vec3 pointAround(Vec3 centre, float distanceM, Random& random);

[[nodiscard]] inline Vec3 middleOf(const Terrain& terrain) {
    return {terrain.widthM() / 2, terrain.depthM() / 2, 0};
}

/// A turret that stands at the point, or as near to it as the map's border allows, facing another.
[[nodiscard]] Body turretAt(const Terrain& terrain, Vec3 point, Vec3 facing, Team team);

/// A few turrets on high ground, well apart. A small map gets fewer.
[[nodiscard]] std::vector<Body> placeTurrets(const Terrain& terrain, Random& random);

}  // namespace seeker

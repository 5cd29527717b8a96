// What stands still in the chase view.
#pragma once

#include "client/replica/scene.hpp"
#include "client/view/chase/chase_camera.hpp"
#include "client/view/chase/picture.hpp"
#include "shared/sim/props.hpp"

namespace seeker {

/// A striped fence along the map's edge, which shows more as it comes near.
void addFence(Picture& picture, const Terrain& terrain);

/// Pickups, flags, bases and beacons. Each is a column, since it is touched at any height.
void addProps(Picture& picture, const ChaseCamera& camera, const Terrain& terrain, const Props& props,
              const Scene& scene, float spinDeg);

}  // namespace seeker

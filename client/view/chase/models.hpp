// The shapes of the chase view. Each has the outline that its sprite has from above.
#pragma once

#include <vector>

#include "client/view/sprites.hpp"

namespace seeker {

struct Facet {
    /// A model spans about −1 to 1: x to the right, y toward the nose, z up.
    std::array<Vec3, 3> corners;
    /// Of either side.
    Vec3 normal;
    /// It takes the owner's colour, lit by this much and then whitened by this share.
    float light = 1;
    float whiteness = 0;
};

using Model = std::vector<Facet>;

/// Empty for a sprite that stands for nothing solid.
[[nodiscard]] const Model& modelOf(Sprite sprite);

}  // namespace seeker

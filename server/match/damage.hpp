#pragma once

#include "shared/sim/events.hpp"

namespace seeker {

/// The health that an explosion takes from the body in `slot`: direct damage if it was the one hit, and
/// radius damage by the distance of its centre. At most fullHealth.
[[nodiscard]] std::uint8_t damageTo(Slot slot, const Body& body, const Explosion& explosion,
                                    const Weapon& weapon);

}  // namespace seeker

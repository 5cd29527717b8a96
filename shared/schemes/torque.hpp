#pragma once

#include "shared/schemes/scheme.hpp"

namespace seeker {

/// As the Torque engine does it: position and velocity as six floats, on every tick that a projectile steers.
struct TorqueScheme : BasicScheme {
    static constexpr SchemeFacts facts{.name = "torque",
                                       .summary = "Position and velocity, whenever a missile steers.",
                                       .guideForm = StateForm::Floats,
                                       .flight = ClientFlight::Coasts};

    struct Sender : BasicScheme::Sender {
        static bool isDirty(const WorldTick& world, const ProjectileGroup& group, std::size_t row) {
            const FlightRules& rules = world.arena.rules[group.weapon];
            return rules.weapon.isHoming() && group.ageTicks[row] >= rules.firstSteerTicks &&
                   findBody(world.frame, group.target[row]) != nullptr;
        }
    };
};

}  // namespace seeker

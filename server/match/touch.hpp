#pragma once

#include "shared/sim/props.hpp"

namespace seeker {

/// The nearest living ship that touches the place and is of that team, or of any for None; or noSlot. The
/// nearest, so that no slot wins a race.
[[nodiscard]] inline Slot shipTouching(const Frame& bodies, Vec3 place, Team team = Team::None) {
    Slot nearest = noSlot;
    float nearestM = touchRadiusM;
    for (std::size_t slot = 0; slot < bodies.size(); ++slot) {
        const Body& body = bodies[slot];
        if (body.kind != BodyKind::Ship || (team != Team::None && body.team != team)) continue;
        const float distanceM = levelDistance(body.position(), place);
        if (distanceM >= nearestM) continue;
        nearest = static_cast<Slot>(slot);
        nearestM = distanceM;
    }
    return nearest;
}

}  // namespace seeker

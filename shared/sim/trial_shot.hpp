// One shot flown on its own from launch to end, for trying out a weapon.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "shared/sim/flight.hpp"

namespace seeker {

/// Fired by a shooter that is at rest and out of the way.
struct TrialShot {
    Vec3 from;
    /// A unit vector.
    Vec3 aim{0, 1, 0};
    /// Where a ship stands at the launch. It flies straight, and off the grid that real ships keep to.
    std::optional<Vec3> target;
    Vec3 targetVelocity;
};

enum class FlightEvent : std::uint8_t { None, Launch, Bounce, Hit, Ground, Dud, Expire };

/// In lower case; empty for None.
[[nodiscard]] std::string_view nameOf(FlightEvent event);

struct FlightSample {
    Vec3 position;
    Vec3 velocity;
    FlightEvent event = FlightEvent::None;
};

/// A sample per tick: the launch first, and the hit, ground, dud or expiry last.
[[nodiscard]] std::vector<FlightSample> flyTrialShot(const TrialShot& shot, const FlightRules& rules,
                                                     const Terrain& terrain);

}  // namespace seeker

#pragma once

#include <string>

#include "shared/sim/trial_shot.hpp"

namespace seeker {

/// An SVG of the flight from above and from the side. Throws GnuplotError.
[[nodiscard]] std::string plotFlight(const std::vector<FlightSample>& flight, const TrialShot& shot,
                                     const Terrain& terrain, std::string_view weaponName, int tickMs);

}  // namespace seeker

#pragma once

#include <ctime>

#include "shared/sim/units.hpp"

namespace seeker {

/// The date and time that this machine's clock shows at that moment. Any thread may ask.
[[nodiscard]] std::tm localTimeOf(Time unixTime);

}  // namespace seeker

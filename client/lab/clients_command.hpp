#pragma once

#include "shared/program/command_line.hpp"

namespace seeker {

/// `seeker-lab clients`: real clients without a window, flown by the autopilot.
[[nodiscard]] Command clientsCommand();

}  // namespace seeker

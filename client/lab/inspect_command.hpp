#pragma once

#include "shared/program/command_line.hpp"

namespace seeker {

/// `seeker-lab inspect`: prints what was read from a weapons file or a map, as JSON.
[[nodiscard]] Command inspectCommand();

}  // namespace seeker

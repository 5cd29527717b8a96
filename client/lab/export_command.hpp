#pragma once

#include "shared/program/command_line.hpp"

namespace seeker {

/// seeker-lab export: a recording as CSV.
[[nodiscard]] Command exportCommand();

}  // namespace seeker

#pragma once

#include "shared/program/command_line.hpp"

namespace seeker {

/// `seeker-lab fly`: prints one flight as CSV, a row per tick.
[[nodiscard]] Command flyCommand();

}  // namespace seeker

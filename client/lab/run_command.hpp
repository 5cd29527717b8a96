#pragma once

#include "shared/program/command_line.hpp"

namespace seeker {

/// `seeker-lab run`: an experiment in virtual time, and its report.
[[nodiscard]] Command runCommand();

}  // namespace seeker

#pragma once

#include "shared/program/command_line.hpp"

namespace seeker {

/// `seeker-lab discover`: lists the games on the local networks.
[[nodiscard]] Command discoverCommand();

}  // namespace seeker

#pragma once

#include "shared/program/command_line.hpp"

namespace seeker {

/// `seeker-lab study`.
[[nodiscard]] Command studyCommand();

}  // namespace seeker

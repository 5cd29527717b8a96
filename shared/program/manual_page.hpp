#pragma once

#include "shared/program/command_line.hpp"

namespace seeker {

/// The page for `man`, in roff, from the same rows that make the flags and the help.
[[nodiscard]] std::string manualPage(const Command& program, std::string_view version);

}  // namespace seeker

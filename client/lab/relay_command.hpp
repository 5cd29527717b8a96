#pragma once

#include <optional>

#include "shared/link/link_spec.hpp"
#include "shared/program/command_line.hpp"

namespace seeker {

/// `seeker-lab relay`: the link emulator for any UDP traffic, in real time.
[[nodiscard]] Command relayCommand();

/// --link. `link` must outlive it.
[[nodiscard]] Flag emulatedLinkFlag(std::optional<LinkSpec>& link);

}  // namespace seeker

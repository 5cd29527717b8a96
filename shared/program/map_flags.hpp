#pragma once

#include <vector>

#include "shared/content/maps.hpp"
#include "shared/program/command_line.hpp"

namespace seeker {

/// --map, --map-cell and --map-height. They write to `choice`, which must outlive them and holds the
/// defaults.
[[nodiscard]] std::vector<Flag> mapFlags(MapChoice& choice);

/// Only --map-cell and --map-height.
[[nodiscard]] std::vector<Flag> mapScaleFlags(MapChoice& choice);

}  // namespace seeker

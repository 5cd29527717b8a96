#pragma once

#include <tsl/robin_map.h>

#include "shared/sim/random.hpp"
#include "shared/sim/units.hpp"

namespace seeker {

/// Serial ids come in runs, which would pile up in an open-addressed table unless scattered.
struct IdHash {
    std::size_t operator()(std::uint64_t id) const { return static_cast<std::size_t>(mixBits(id)); }
};

/// A flat table: once it has grown, adding and removing allocate nothing.
template <class Value>
using IdMap = tsl::robin_map<ProjectileId, Value, IdHash>;

}  // namespace seeker

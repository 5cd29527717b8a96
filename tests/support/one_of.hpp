#pragma once

#include <initializer_list>

#include "shared/sim/random.hpp"

namespace seeker {

template <class Value>
Value oneOf(Random& random, std::initializer_list<Value> values) {
    return values.begin()[random.below(static_cast<std::uint32_t>(values.size()))];
}

}  // namespace seeker

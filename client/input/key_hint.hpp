#pragma once

#include <string>

namespace seeker {

/// A line of the list of controls.
struct KeyHint {
    std::string keys;
    std::string meaning;
};

}  // namespace seeker

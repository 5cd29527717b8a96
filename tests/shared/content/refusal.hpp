#pragma once

#include <string>

#include "shared/content/input_error.hpp"

namespace seeker {

/// The message with which the action is refused.
std::string refusalOf(const auto& action) {
    try {
        static_cast<void>(action());
    } catch (const InputError& error) {
        return error.what();
    }
    return "(accepted)";
}

}  // namespace seeker

#pragma once

#include <stdexcept>

namespace seeker {

/// A bad flag or file. The message names it and says what is wrong; programs print it and exit with 2.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

}  // namespace seeker

#pragma once

#include <thread>

#include "server/ops/commands.hpp"

namespace seeker {

/// Gives the operator's line as the main loop does, again and again until its files have been read.
inline CommandResult runToResult(Commands& commands, const std::string& line, Time now, Time unixTime) {
    for (;; std::this_thread::yield()) {
        if (std::optional<CommandResult> result = commands.attempt(line, now, unixTime))
            return std::move(*result);
    }
}

}  // namespace seeker

#pragma once

#include <optional>
#include <string>

#include "client/session/session.hpp"
#include "shared/net/endpoint.hpp"

namespace seeker {

struct PlayOptions {
    SessionOptions session;
    /// Quits after this long.
    std::optional<Time> duration;
    /// Where to save the last frame; empty for nowhere.
    std::string screenshotFile;
};

/// Opens the window, plays on the server, prints the summary and returns the exit code.
[[nodiscard]] int play(const Endpoint& server, const PlayOptions& options);

}  // namespace seeker

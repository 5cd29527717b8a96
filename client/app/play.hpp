#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "client/session/session.hpp"
#include "shared/net/endpoint.hpp"
#include "shared/net/link_spec.hpp"

namespace seeker {

class LocalServer;

struct PlayOptions {
    SessionOptions session;
    /// Quits after this long.
    std::optional<Time> duration;
    /// Where to save the last frame; empty for nowhere.
    std::string screenshotFile;
    /// If set, the game plays through an emulated link, which the lab panel can change.
    std::optional<LinkSpec> link;
    /// The link as it was typed.
    std::string linkText;
    std::uint64_t linkSeed = 1;
    /// Empty for none.
    std::filesystem::path netLogFile;
    bool showsNetGraph = false;
};

/// Opens the window, plays on the server, prints the summary and returns the exit code.
/// `ownServer` is that server if it runs in this program, and otherwise null.
[[nodiscard]] int play(const Endpoint& server, LocalServer* ownServer, const PlayOptions& options);

}  // namespace seeker

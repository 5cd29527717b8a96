#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "client/session/session.hpp"
#include "client/settings/preferences_file.hpp"
#include "server/host/local_server.hpp"
#include "shared/link/link_spec.hpp"
#include "shared/recording/recording.hpp"

namespace seeker {

struct PlayOptions {
    /// Its name gives way to that of the preferences.
    SessionOptions session;
    /// What the menu's matches start from.
    ServerSettings match;
    /// What --connect named; empty without it.
    std::string address;
    /// Quits after this long.
    std::optional<Time> duration;
    /// Where to save the last frame; empty for nowhere.
    std::string screenshotFile;
    /// If set, the game plays through an emulated link, which the lab panel can change.
    std::optional<LinkSpec> link;
    /// The link as it was typed.
    std::string linkText;
    std::uint64_t linkSeed = 1;
    /// Each is empty for none.
    std::filesystem::path netLogFile;
    std::filesystem::path packetLogFile;
    bool showsNetGraph = false;
    /// Where matches are recorded, if the preferences say so, and what the menu lists.
    std::filesystem::path recordingsFolder;
    /// What --watch named; null without it.
    std::shared_ptr<const Recording> recording;
    double watchFromSecond = 0;
};

/// A server to join.
struct Destination {
    Endpoint endpoint;
    /// Set if it runs in this program.
    std::unique_ptr<LocalServer> ownServer;
    /// Whether others can join that one.
    bool isOnLan = false;
};

/// Throws what LocalServer does.
[[nodiscard]] Destination startOwnServer(const ServerSettings& settings, bool isOnLan);

/// Opens the window on the menu, or else on the way to `ownMatch` or to the options' address. In the end it
/// prints the summary of the latest match, and returns the exit code.
[[nodiscard]] int play(std::optional<Destination> ownMatch, const PlayOptions& options,
                       PreferencesFile& preferences);

}  // namespace seeker

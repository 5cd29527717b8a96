#pragma once

#include <functional>

#include "server/host/match_commands.hpp"
#include "server/ops/configuration.hpp"

namespace seeker {

/// Changes the settings of a running host. All is loaded and checked first, so a change that throws
/// InputError has left the match as it was. The reader does that loading: it shares nothing with the host,
/// and so can run on another thread.
class LiveSettings {
public:
    struct Reading {
        Configuration configuration;
        HostOptions options;
        /// Null if the match goes on.
        std::shared_ptr<const Venue> venue;
        std::string weaponsText;
    };

    /// The host was made from the configuration, and must outlive this.
    LiveSettings(Host& host, const Configuration& configuration);

    /// Reads the settings, maps and weapons again. What a command has changed stays, unless its key has
    /// changed too. A file that looks half saved is refused.
    [[nodiscard]] std::function<Reading()> settingsReader() const;
    /// Says what came of it.
    [[nodiscard]] std::string apply(const Reading& reading, Time now);

    [[nodiscard]] const Configuration& loaded() const { return loaded_; }
    [[nodiscard]] CommandedSettings& commanded() { return commanded_; }

private:
    Host& host_;
    Configuration atStart_;
    Configuration loaded_;
    /// What the loaded weapons' file held.
    std::string weaponsText_;
    /// Since each key last changed in the settings.
    CommandedSettings commanded_;
};

}  // namespace seeker

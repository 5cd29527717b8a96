#pragma once

#include "server/host/host.hpp"
#include "server/ops/configuration.hpp"

namespace seeker {

/// Changes the settings of a running host. All is loaded and checked first, so a change that throws
/// InputError has left the match as it was.
class LiveSettings {
public:
    /// The host was made from the configuration, and must outlive this.
    LiveSettings(Host& host, const Configuration& configuration)
        : host_(host), atStart_(configuration), loaded_(configuration) {}

    /// Starts a match on a built-in map, a heightmap file, or a map of the settings by its title.
    void changeMap(const std::string& nameOrFile, Time now);
    void setBots(int count);
    /// Reads the settings, maps and weapons again, and says what came of it. What a command has changed
    /// stays, unless its key has changed too.
    [[nodiscard]] std::string reload(Time now);

    [[nodiscard]] const Configuration& loaded() const { return loaded_; }

private:
    /// The map being played, as the new setup would have it.
    [[nodiscard]] std::shared_ptr<const Arena> currentMapIn(const HostSetup& setup) const;

    Host& host_;
    Configuration atStart_;
    Configuration loaded_;
};

}  // namespace seeker

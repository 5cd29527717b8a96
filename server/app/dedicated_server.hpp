#pragma once

#include "server/host/settings.hpp"

namespace seeker {

/// Serves until its time is up or a signal asks it to stop, and leaves its trace and statistics whole.
void runDedicatedServer(const ServerSettings& settings);

}  // namespace seeker

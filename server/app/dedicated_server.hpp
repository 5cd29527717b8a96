#pragma once

#include "server/ops/configuration.hpp"

namespace seeker {

/// Serves until its time is up, or a signal or a command stops it, and leaves its trace and statistics whole.
void runDedicatedServer(const Configuration& configuration);

/// Reads all that a server would, but binds and writes nothing. Throws InputError.
void checkConfiguration(const Configuration& configuration);

}  // namespace seeker

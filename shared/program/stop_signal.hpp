#pragma once

namespace seeker {

/// From now on SIGINT and SIGTERM only ask the program to stop, and a closed pipe no longer kills it.
void catchStopSignals();

[[nodiscard]] bool isStopSignalled();

}  // namespace seeker

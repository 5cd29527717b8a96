// How a program is asked from outside to stop, or to read its settings again.
#pragma once

namespace seeker {

/// From now on SIGINT and SIGTERM only ask the program to stop, and a closed pipe no longer kills it. On
/// Windows, Ctrl-C, Ctrl-Break and closing the console do.
void catchStopSignals();
[[nodiscard]] bool isStopSignalled();

/// Catches the stop signals and SIGHUP, and keeps a terminal from suspending a server in the background.
void catchServiceSignals();
/// Whether SIGHUP has come since the last call. Windows has no such thing.
[[nodiscard]] bool takeReloadSignal();

/// For a helper thread, whose waits a signal must not break off: it is meant to wake the main loop.
void leaveSignalsToOtherThreads();

}  // namespace seeker

// What a service must see to before it can be left alone.
#pragma once

namespace seeker {

/// Opens /dev/null in place of any closed standard stream, lest a socket or a file be given its number.
void fillStandardStreams();

/// Catches the stop signals and SIGHUP, and keeps a terminal from suspending a server in the background.
void catchServiceSignals();

/// Whether SIGHUP has come since the last call.
[[nodiscard]] bool takeReloadSignal();

}  // namespace seeker

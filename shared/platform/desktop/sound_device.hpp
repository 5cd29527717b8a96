#pragma once

namespace seeker {

/// Asks OpenAL to keep its complaints off standard error, unless the user has set ALSOFT_LOGLEVEL. It changes
/// the environment, so the first call belongs on the main thread.
void hushOpenAl();

/// Whether OpenAL can open a device. It prints nothing after hushOpenAl(), but may take a while.
[[nodiscard]] bool hasSoundDevice();

}  // namespace seeker

#include "shared/platform/signals.hpp"

#include <atomic>

#include "shared/platform/windows/win32.hpp"

namespace seeker {
namespace {

constinit std::atomic<bool> wantsStop{false};

/// Runs on a thread of its own.
BOOL WINAPI onConsoleEvent(DWORD event) {
    wantsStop = true;
    // When the console's window closes, Windows ends the process as soon as this returns, or else after five
    // seconds. So it waits for main() to end the process first.
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) Sleep(INFINITE);
    return TRUE;
}

}  // namespace

void catchStopSignals() {
    SetConsoleCtrlHandler(onConsoleEvent, TRUE);
}

bool isStopSignalled() {
    return wantsStop;
}

void catchServiceSignals() {
    catchStopSignals();
}

bool takeReloadSignal() {
    return false;
}

void leaveSignalsToOtherThreads() {}

}  // namespace seeker

#include "shared/platform/process.hpp"

#include "shared/platform/windows/win32.hpp"
// After it, which they need.
#include <fcntl.h>
#include <io.h>
#include <timeapi.h>

#include <cstdio>
#include <cstdlib>

namespace seeker {
namespace {

/// A program with a window starts without a console, and has only those streams that were redirected.
void connectStreams() {
    const auto isMissing = [](DWORD stream) {
        return GetFileType(GetStdHandle(stream)) == FILE_TYPE_UNKNOWN;
    };
    const bool lacksOutput = isMissing(STD_OUTPUT_HANDLE);
    const bool lacksErrors = isMissing(STD_ERROR_HANDLE);
    const char* const device =
        (lacksOutput || lacksErrors) && AttachConsole(ATTACH_PARENT_PROCESS) != 0 ? "CONOUT$" : "NUL";
    if (lacksOutput) std::freopen(device, "w", stdout);
    if (lacksErrors) std::freopen(device, "w", stderr);
    std::setvbuf(stderr, nullptr, _IONBF, 0);
    for (std::FILE* const stream : {stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
}

/// The console is the shell's too, so it gets its code page back.
void showUtf8() {
    static const UINT before = GetConsoleOutputCP();
    if (SetConsoleOutputCP(CP_UTF8) != 0) std::atexit([] { SetConsoleOutputCP(before); });
}

/// Waits otherwise end only every 15.6 ms, which is half a tick.
void sharpenTimer() {
    timeBeginPeriod(1);
    // Windows 11 would ignore that while no window of ours is in view. This is its
    // PROCESS_POWER_THROTTLING_IGNORE_TIMER_RESOLUTION, which MinGW's headers lack.
    constexpr ULONG ignoresTimerResolution = 4;
    PROCESS_POWER_THROTTLING_STATE never{PROCESS_POWER_THROTTLING_CURRENT_VERSION, ignoresTimerResolution, 0};
    SetProcessInformation(GetCurrentProcess(), ProcessPowerThrottling, &never, sizeof never);
}

}  // namespace

void prepareProcess() {
    connectStreams();
    showUtf8();
    sharpenTimer();
}

}  // namespace seeker

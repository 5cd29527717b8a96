#include "server/app/process_setup.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <atomic>
#include <csignal>

#include "shared/program/stop_signal.hpp"

namespace seeker {
namespace {

constinit std::atomic<bool> isReloadSignalled{false};

}  // namespace

void fillStandardStreams() {
    // open() gives the lowest number that is free.
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDWR);
    }
}

void catchServiceSignals() {
    catchStopSignals();
    std::signal(SIGHUP, [](int /*signal*/) { isReloadSignalled = true; });
    std::signal(SIGTTIN, SIG_IGN);
    std::signal(SIGTTOU, SIG_IGN);
}

bool takeReloadSignal() {
    return isReloadSignalled.exchange(false);
}

}  // namespace seeker

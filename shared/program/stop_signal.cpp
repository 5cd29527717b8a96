#include "shared/program/stop_signal.hpp"

#include <atomic>
#include <csignal>

namespace seeker {
namespace {

std::atomic<bool>& stopFlag() {
    static constinit std::atomic<bool> isSignalled{false};
    return isSignalled;
}

}  // namespace

void catchStopSignals() {
    struct sigaction action {};
    action.sa_handler = [](int /*signal*/) { stopFlag() = true; };
    action.sa_flags = SA_RESTART;
    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGTERM, &action, nullptr);
    action.sa_handler = SIG_IGN;
    sigaction(SIGPIPE, &action, nullptr);
}

bool isStopSignalled() {
    return stopFlag();
}

}  // namespace seeker

#include "shared/platform/signals.hpp"

#include <atomic>
#include <csignal>

namespace seeker {
namespace {

constinit std::atomic<bool> wantsStop{false};
constinit std::atomic<bool> wantsReload{false};

}  // namespace

void catchStopSignals() {
    struct sigaction action {};
    action.sa_handler = [](int /*signal*/) { wantsStop = true; };
    action.sa_flags = SA_RESTART;
    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGTERM, &action, nullptr);
    action.sa_handler = SIG_IGN;
    sigaction(SIGPIPE, &action, nullptr);
    // A file that reaches the size limit then fails as on a full disk.
    sigaction(SIGXFSZ, &action, nullptr);
}

bool isStopSignalled() {
    return wantsStop;
}

void catchServiceSignals() {
    catchStopSignals();
    std::signal(SIGHUP, [](int /*signal*/) { wantsReload = true; });
    std::signal(SIGTTIN, SIG_IGN);
    std::signal(SIGTTOU, SIG_IGN);
}

bool takeReloadSignal() {
    return wantsReload.exchange(false);
}

void leaveSignalsToOtherThreads() {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, nullptr);
}

}  // namespace seeker

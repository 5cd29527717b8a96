#include "server/app/server_trace.hpp"

#include <spdlog/spdlog.h>

#include "shared/platform/clock.hpp"
#include "shared/platform/signals.hpp"

namespace seeker {
namespace {

constexpr Time dropWarningInterval = std::chrono::seconds{10};
/// A reader that takes nothing for this long is taken to have stopped.
constexpr Time longestReaderPause = std::chrono::milliseconds{500};

}  // namespace

void ServerTrace::record(const Match& match, Time unixTime) {
    file_.record(unixTime, match.tick(), match.projectiles(),
                 [](const ProjectileGroup& group, std::size_t row) { return group.position[row]; });
    if (steadyNow() >= nextWarningAt_) warnOfDrops();
}

void ServerTrace::close(Time deadline) {
    bool isOver = file_.finishWithin(deadline - steadyNow());
    while (!isOver && !isStopSignalled()) {
        const std::uint64_t before = file_.waitingRows();
        isOver = file_.finishWithin(longestReaderPause) || file_.waitingRows() == before;
    }
    file_.close();
    warnOfDrops();
}

void ServerTrace::warnOfDrops() {
    const std::uint64_t drops = file_.droppedRows();
    if (drops == reportedDrops_) return;
    spdlog::warn("{} rows of the trace have been dropped, since its pipe or disk did not take them", drops);
    reportedDrops_ = drops;
    nextWarningAt_ = steadyNow() + dropWarningInterval;
}

}  // namespace seeker

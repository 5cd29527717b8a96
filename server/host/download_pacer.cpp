#include "server/host/download_pacer.hpp"

#include <algorithm>

namespace seeker {
namespace {

constexpr double largestWindowBytes = 256 * 1024;
constexpr double toleratedStretch = 1.5;
constexpr double toleratedQueueMs = 100;

}  // namespace

void DownloadPacer::update(std::size_t sentBytes, std::size_t unacknowledgedBytes, Time now) {
    // Other messages count as unacknowledged too.
    const std::size_t arrivedBytes = sentBytes - std::min(sentBytes, unacknowledgedBytes);
    if (arrivedBytes < roundEndBytes_) return;
    // The first round is not judged. The transport has yet to learn the round trip, and its copies prolong
    // it.
    if (roundCount_++ > 1) {
        const Time round = now - roundStart_;
        quickestRound_ = std::min(quickestRound_, round);
        const double wantedMs = toleratedStretch * toMs(quickestRound_) + toleratedQueueMs;
        const double factor = std::clamp(wantedMs / std::max(toMs(round), 1.0), 0.5, 4.0);
        windowBytes_ = std::clamp(windowBytes_ * factor, smallestWindowBytes, largestWindowBytes);
    }
    roundStart_ = now;
    roundEndBytes_ = arrivedBytes + windowBytes();
}

}  // namespace seeker

#include "server/replication/congestion_window.hpp"

#include <algorithm>

namespace seeker {
namespace {

using namespace std::chrono_literals;

constexpr double toleratedQueueMs = 50;
constexpr double smallestWindowBytes = 400;
constexpr double largestWindowBytes = 1e9;
/// Deep enough to empty the queue, so that the shortest round trip stays true.
constexpr double cutFactor = 0.65;
constexpr Time period = 3s;
/// For this long after a cut it grows by a tenth per round trip; otherwise it doubles.
constexpr Time carefulSpan = 3s;

}  // namespace

void CongestionWindow::onRoundTrip(double sampleMs, Time now) {
    now_ = now;
    if (now >= periodEnd_) {
        shortestMs_ = {unknownMs, shortestMs_[0]};
        periodEnd_ = now + period;
    }
    shortestMs_[0] = std::min(shortestMs_[0], sampleMs);
    recentMs_[sampleCount_++ % recentMs_.size()] = sampleMs;
    const double currentMs = std::ranges::min(recentMs_);
    const double toleratedMs = std::ranges::min(shortestMs_) + toleratedQueueMs;
    isQueueing_ = currentMs > toleratedMs;
    // A cut takes a round trip to show.
    if (!isQueueing_ || now < nextCutAt_) return;
    windowBytes_ = std::max(windowBytes_ * std::min(cutFactor, toleratedMs / currentMs), smallestWindowBytes);
    nextCutAt_ = now + fromMs(1.5 * currentMs);
    doublingFrom_ = now + carefulSpan;
}

void CongestionWindow::onDelivered(std::size_t bytes) {
    if (!isLimiting_ || isQueueing_) return;
    const double gain = now_ >= doublingFrom_ ? 1 : 0.1;
    windowBytes_ = std::min(windowBytes_ + gain * static_cast<double>(bytes), largestWindowBytes);
}

}  // namespace seeker

#include "client/feed/ack_tracker.hpp"

namespace seeker {
namespace {

constexpr int maxReports = 5;
/// More than a packet holds, so that ranges can still grow together when updates come out of order.
constexpr std::size_t maxTrackedRanges = 16 * maxAckRanges;

}  // namespace

bool AckTracker::add(Sequence sequence) {
    auto at =
        std::ranges::find_if(ranges_, [&](const Tracked& each) { return each.range.first <= sequence + 1; });
    if (at == ranges_.end() || at->range.last < sequence - 1) {
        ranges_.insert(at, Tracked{.range = {sequence, sequence}});
        if (ranges_.size() > maxTrackedRanges) ranges_.pop_back();
        return true;
    }
    if (at->range.first <= sequence && sequence <= at->range.last) return false;
    *at = {{std::min(at->range.first, sequence), std::max(at->range.last, sequence)}};
    if (const auto older = at + 1; older != ranges_.end() && older->range.last + 1 == at->range.first) {
        at->range.first = older->range.first;
        ranges_.erase(older);
    }
    return true;
}

void AckTracker::report(std::vector<AckRange>& acks) {
    while (ranges_.size() > 1 && ranges_.back().timesReported >= maxReports) ranges_.pop_back();
    // When there are too many, those not yet reported go first: an ack that never leaves is a false loss.
    const auto freshCount = static_cast<std::size_t>(std::ranges::count(ranges_, 0, &Tracked::timesReported));
    std::size_t roomForRepeats = maxAckRanges - std::min(freshCount, maxAckRanges);
    std::size_t freshToSkip = freshCount - std::min(freshCount, maxAckRanges);
    acks.clear();
    for (Tracked& tracked : ranges_) {
        if (tracked.timesReported == 0 && freshToSkip > 0) {
            --freshToSkip;
            continue;
        }
        const bool isRepeat = tracked.timesReported > 0;
        tracked.timesReported = std::min(tracked.timesReported + 1, maxReports);
        if (isRepeat && roomForRepeats == 0) continue;
        if (isRepeat) --roomForRepeats;
        acks.push_back(tracked.range);
    }
}

}  // namespace seeker

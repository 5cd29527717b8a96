#include "shared/recording/doubts.hpp"

#include <fmt/core.h>

#include <numeric>

namespace seeker {

Doubts::Doubts(const Recording& recording) : name_(recording.name()) {
    Playhead playhead{recording};
    for (Tick runStart = 0; playhead.step();) {
        const Tick tick = playhead.moment().tick;
        if (playhead.hasJumped()) runStart = tick;
        if (playhead.doubtedTicks() == 0) continue;
        TickSpan span{std::max(tick + 1 - playhead.doubtedTicks(), runStart), tick};
        for (; !spans_.empty() && spans_.back().last + 1 >= span.first; spans_.pop_back())
            span.first = std::min(span.first, spans_.back().first);
        spans_.push_back(span);
    }
    firstDifference_ = playhead.firstDifference();
}

bool Doubts::cover(Tick tick) const {
    const auto span = std::ranges::lower_bound(spans_, tick, {}, &TickSpan::last);
    return span != spans_.end() && span->first <= tick;
}

Tick Doubts::tickCount() const {
    return std::transform_reduce(spans_.begin(), spans_.end(), Tick{0}, std::plus{},
                                 std::mem_fn(&TickSpan::count));
}

void Doubts::requireNoDifference() const {
    if (firstDifference_) {
        throw std::runtime_error(fmt::format(
            "{} does not play as it was recorded, from tick {} at the latest", name_, *firstDifference_));
    }
}

}  // namespace seeker

#include "shared/net/link_emulator.hpp"

#include <algorithm>

namespace seeker {

Arrivals PathModel::offer(Time now, std::size_t wireBytes) {
    offeredBytes_ += wireBytes;
    Arrivals arrivals;
    if (random_.chance(spec_.loss)) return arrivals;
    arrivals.count = random_.chance(spec_.duplicate) ? 2 : 1;
    for (std::size_t copy = 0; copy < arrivals.count; ++copy) arrivals.times[copy] = now + drawDelay();
    return arrivals;
}

Time PathModel::drawDelay() {
    const double offsetMs = (2 * random_.share() - 1) * toMs(spec_.jitter);
    return std::max(Time{0}, spec_.delay + fromMs(offsetMs));
}

}  // namespace seeker

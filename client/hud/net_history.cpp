#include "client/hud/net_history.hpp"

#include <algorithm>
#include <numeric>

namespace seeker {
namespace {

/// Never below 0: the count of lost updates falls when a late one arrives.
template <class Count>
float gain(Count before, Count after) {
    return after > before ? static_cast<float>(after - before) : 0;
}

void setRates(NetSample& sample, const NetStats& before, const NetStats& after, Time elapsed) {
    const auto kbitSPerByte = static_cast<float>(8 / toMs(elapsed));
    for (std::size_t index = 0; index < sample.downKbitS.size(); ++index) {
        const auto kind = static_cast<ByteKind>(index);
        sample.downKbitS[index] =
            gain(before.breakdown.bytes(kind), after.breakdown.bytes(kind)) * kbitSPerByte;
    }
    sample.upKbitS = gain(before.bytesUp, after.bytesUp) * kbitSPerByte;
    const float lost = gain(before.updatesLost, after.updatesLost);
    const float received = gain(before.updatesReceived, after.updatesReceived);
    // The server sends on every tick, so silence is loss, though no gap shows until an update gets through.
    sample.lossPercent = received > 0 ? 100 * lost / (lost + received) : 100;
}

}  // namespace

float NetSample::totalDownKbitS() const {
    return std::accumulate(downKbitS.begin(), downKbitS.end(), 0.F);
}

void NetHistory::record(Time now, const NetStats& stats) {
    if (recent_.empty()) recent_.push_back({now, stats});
    if (now - recent_.back().at < interval) return;
    while (recent_.size() > 1 && now - recent_[1].at >= smoothing) recent_.pop_front();

    const Reading& last = recent_.back();
    NetSample sample{.from = last.at,
                     .to = now,
                     .roundTripMs = static_cast<float>(stats.roundTripMs),
                     .interpolationDelayMs = static_cast<float>(stats.interpolationDelayMs),
                     .corrections = gain(last.stats.corrections, stats.corrections),
                     .desyncs = gain(last.stats.desyncs, stats.desyncs)};
    setRates(sample, recent_.front().stats, stats, now - recent_.front().at);
    samples_.push_back(sample);
    recent_.push_back({now, stats});
    while (samples_.front().to <= now - span) samples_.pop_front();
}

float axisTop(float highest) {
    float decade = 1;
    while (highest > 10 * decade) decade *= 10;
    for (const float step : {1.F, 2.F, 5.F}) {
        if (highest <= step * decade) return step * decade;
    }
    return 10 * decade;
}

}  // namespace seeker

#pragma once

#include <deque>

#include "client/feed/net_stats.hpp"
#include "shared/sim/units.hpp"

namespace seeker {

/// What happened on the connection between two moments.
struct NetSample {
    Time from{};
    Time to{};
    float roundTripMs = 0;
    float interpolationDelayMs = 0;
    /// These are means over NetHistory::smoothing, since a sample holds only a few updates.
    float lossPercent = 0;
    /// Indexed by ByteKind.
    std::array<float, byteKindNames.size()> downKbitS{};
    float upKbitS = 0;
    /// These are counts within the sample.
    float corrections = 0;
    float desyncs = 0;

    [[nodiscard]] float totalDownKbitS() const;
};

/// Turns a session's running totals into the last few seconds' rates.
class NetHistory {
public:
    static constexpr Time span = std::chrono::seconds{20};
    static constexpr Time interval = std::chrono::milliseconds{250};
    static constexpr Time smoothing = std::chrono::seconds{1};

    /// Call it as often as you like. What came before the first call is left out.
    void record(Time now, const NetStats& stats);
    /// Oldest first.
    [[nodiscard]] const std::deque<NetSample>& samples() const { return samples_; }

private:
    struct Reading {
        Time at;
        NetStats stats;
    };

    std::deque<Reading> recent_;
    std::deque<NetSample> samples_;
};

/// The top of an axis: the lowest of 1, 2, 5, 10, 20… that holds the value.
[[nodiscard]] float axisTop(float highest);

}  // namespace seeker

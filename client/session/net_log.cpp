#include "client/session/net_log.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

namespace seeker {
namespace {

/// A late update takes back a loss, so that counter can fall.
std::uint64_t rise(std::uint64_t before, std::uint64_t after) {
    return after - std::min(before, after);
}

/// Empty when nothing came, since a loss shows only as a gap before a later update.
std::string lossShare(const NetStats& before, const NetStats& after) {
    const std::uint64_t lost = rise(before.updatesLost, after.updatesLost);
    const std::uint64_t sent = lost + rise(before.updatesReceived, after.updatesReceived);
    return sent == 0 ? "" : fmt::format("{:.4f}", static_cast<double>(lost) / static_cast<double>(sent));
}

/// Empty until updates and their echoes have come.
std::string onceMeasured(const NetStats& stats, double ms) {
    return stats.roundTripMs > 0 ? fmt::format("{:.1f}", ms) : "";
}

std::string row(Time age, const NetStats& before, const NetStats& after) {
    std::string text =
        fmt::format("{:.3f},{},{},{},{},{},{},{}", toMs(age) / 1000, rise(before.bytesDown, after.bytesDown),
                    rise(before.bytesUp, after.bytesUp), onceMeasured(after, after.roundTripMs),
                    lossShare(before, after), onceMeasured(after, after.interpolationDelayMs),
                    rise(before.corrections, after.corrections), rise(before.desyncs, after.desyncs));
    for (std::size_t index = 0; index < byteKindNames.size(); ++index) {
        const auto kind = static_cast<ByteKind>(index);
        text +=
            fmt::format(",{:.0f}", std::max(0.0, after.breakdown.bytes(kind) - before.breakdown.bytes(kind)));
    }
    return text + '\n';
}

}  // namespace

NetLog::NetLog(const std::filesystem::path& file) : file_(file) {
    file_.write(
        fmt::format("time_s,bytes_down,bytes_up,round_trip_ms,loss_share,interpolation_delay_ms,corrections,"
                    "desyncs,bytes_{}\n",
                    fmt::join(byteKindNames, ",bytes_")));
}

void NetLog::update(Time now, const NetStats& stats) {
    if (!start_) start_ = now;
    const bool isNewSession = stats.bytesUp < std::exchange(latestBytesUp_, stats.bytesUp);
    if (isNewSession) atLastRow_ = {};
    const Time age = now - *start_;
    if (std::chrono::floor<std::chrono::seconds>(age) <= lastRowAge_) return;
    file_.write(row(age, atLastRow_, stats));
    lastRowAge_ = age;
    atLastRow_ = stats;
}

}  // namespace seeker

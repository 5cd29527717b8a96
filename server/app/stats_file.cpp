#include "server/app/stats_file.hpp"

#include <nlohmann/json.hpp>

namespace seeker {

void StatsFile::addTick(Time work) {
    ++ticksByWork_[work];
    ++timedTicks_;
}

void StatsFile::close(const HostTotals& totals, const EnetTransport& transport) {
    using Json = nlohmann::ordered_json;
    const auto percentileMs = [this](std::uint64_t percent) -> Json {
        std::uint64_t ticksSoFar = 0;
        for (const auto& [work, ticks] : ticksByWork_) {
            ticksSoFar += ticks;
            if (ticksSoFar * 100 >= timedTicks_ * percent) return toMs(work);
        }
        return nullptr;
    };
    const Json stats{
        {"ticks", totals.ticks},
        {"projectile_ticks", totals.projectileTicks},
        {"tick_ms_p50", percentileMs(50)},
        {"tick_ms_p99", percentileMs(99)},
        {"tick_ms_max", percentileMs(100)},
        {"bytes_sent", transport.traffic().bytesSent},
        {"bytes_received", transport.traffic().bytesReceived},
        {"desyncs", totals.desyncs},
        {"refused_packets", totals.refusedPackets},
        {"socket_faults", transport.socketFaults()},
        {"receive_buffer_bytes", transport.receiveBufferBytes()},
    };
    file_.write(stats.dump(2) + "\n");
    file_.close();
}

}  // namespace seeker

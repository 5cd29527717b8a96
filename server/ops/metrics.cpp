#include "server/ops/metrics.hpp"

#include <prometheus/metric_family.h>
#include <prometheus/text_serializer.h>

#include <limits>

#include "server/ops/snapshot.hpp"

namespace seeker {
namespace {

using prometheus::ClientMetric;
using prometheus::MetricFamily;
using prometheus::MetricType;

template <class Number>
MetricFamily counter(const char* name, const char* help, Number value) {
    return {name, help, MetricType::Counter, {ClientMetric{.counter = {static_cast<double>(value)}}}};
}

template <class Number>
MetricFamily gauge(const char* name, const char* help, Number value) {
    return {name, help, MetricType::Gauge, {ClientMetric{.gauge = {static_cast<double>(value)}}}};
}

MetricFamily histogram(const char* name, const char* help, const Histogram& values) {
    ClientMetric::Histogram result{.sample_sum = values.sum};
    for (std::size_t index = 0; index < values.counts.size(); ++index) {
        const bool isLast = index == values.upperBounds.size();
        result.sample_count += values.counts[index];
        result.bucket.push_back({result.sample_count, isLast ? std::numeric_limits<double>::infinity()
                                                             : values.upperBounds[index]});
    }
    return {name, help, MetricType::Histogram, {ClientMetric{.histogram = result}}};
}

}  // namespace

std::string metricsText(const Snapshot& snapshot, Time stalled) {
    const HostTotals& totals = snapshot.totals;
    return prometheus::TextSerializer{}.Serialize({
        histogram("seeker_tick_duration_seconds", "The work of one tick, receiving and sending included.",
                  snapshot.tickSeconds),
        counter("seeker_tick_overruns_total", "Ticks whose work took longer than a tick.", snapshot.overruns),
        counter("seeker_stalled_seconds_total", "Time in which ticks were due and none ran.",
                toMs(stalled) / 1000),
        counter("seeker_dropped_trace_rows_total", "Rows of the trace that its pipe or disk did not take.",
                snapshot.droppedTraceRows),
        gauge("seeker_players", "People on the server, spectators included.", snapshot.players.size()),
        gauge("seeker_max_players", "People that the server admits at once.", snapshot.maxPlayers),
        gauge("seeker_bots", "Bots in the match.", snapshot.bots),
        gauge("seeker_projectiles", "Projectiles in flight.", snapshot.projectiles),
        counter("seeker_joins_total", "People admitted.", totals.joins),
        counter("seeker_sent_bytes_total", "Game traffic sent, with headers.", snapshot.traffic.bytesSent),
        counter("seeker_received_bytes_total", "Game traffic received, with headers.",
                snapshot.traffic.bytesReceived),
        counter("seeker_delivered_datagrams_total", "Updates that a client acknowledged.",
                snapshot.datagramsDelivered),
        counter("seeker_lost_datagrams_total", "Updates given up for lost.", snapshot.datagramsLost),
        histogram("seeker_round_trip_seconds", "Each player's smoothed round trip, sampled once a second.",
                  snapshot.roundTripSeconds),
        counter("seeker_desyncs_total", "Flights or ships that a client got wrong.", totals.desyncs),
        counter("seeker_refused_packets_total", "Packets dropped as malformed, out of place or too frequent.",
                totals.refusedPackets),
        counter("seeker_forged_packets_total", "Packets dropped because their seal did not open.",
                totals.forgedPackets),
        counter("seeker_repeated_packets_total", "Packets dropped because they had come before.",
                totals.repeatedPackets),
        counter("seeker_returns_total", "Players who came back to their seat on a new connection.",
                totals.returns),
        counter("seeker_socket_faults_total", "Sends and receives that failed.", snapshot.socketFaults),
        gauge("process_start_time_seconds", "When the server started, in Unix time.",
              toMs(snapshot.startedAtUnix) / 1000),
    });
}

}  // namespace seeker

#include "server/ops/observer.hpp"

#include <array>

#include "shared/net/enet_transport.hpp"

namespace seeker {
namespace {

constexpr std::array tickBoundsS{0.000125, 0.00025, 0.0005, 0.001, 0.002, 0.004,
                                 0.008,    0.016,   0.032,  0.064, 0.128, 0.256};
constexpr std::array roundTripBoundsS{0.005, 0.01, 0.025, 0.05, 0.075, 0.1, 0.15, 0.25, 0.5, 1.0};
constexpr Time roundTripInterval = std::chrono::seconds{1};

}  // namespace

Observer::Observer(Time now, Time unixTime)
    : snapshot_{.startedAt = now,
                .startedAtUnix = unixTime,
                .takenAt = now,
                .tickSeconds = Histogram{tickBoundsS},
                .roundTripSeconds = Histogram{roundTripBoundsS}} {}

void Observer::addTick(Time work, bool overran) {
    snapshot_.tickSeconds.add(toMs(work) / 1000);
    if (overran) ++snapshot_.overruns;
}

void Observer::look(const Host& host, const EnetTransport& transport, Time now) {
    const HostOptions& options = host.options();
    snapshot_.takenAt = now;
    snapshot_.name = options.name;
    snapshot_.map = host.match().arena().mapName;
    snapshot_.mode = host.match().standing().mode;
    snapshot_.phase = host.phase();
    snapshot_.scheme = options.scheme;
    snapshot_.port = transport.port();
    snapshot_.maxPlayers = options.maxPlayers;
    snapshot_.hasPassword = !options.password.empty();
    snapshot_.projectiles = host.match().projectiles().size();
    snapshot_.totals = host.totals();
    snapshot_.totals.refusedPackets += transport.oversizedDatagrams();
    snapshot_.traffic = transport.traffic();
    snapshot_.socketFaults = transport.socketFaults();
    lookAtPlayers(host, now);
}

void Observer::lookAtPlayers(const Host& host, Time now) {
    const std::vector<PlayerRecord>& roster = host.match().roster();
    snapshot_.bots = std::ranges::count_if(roster, &PlayerRecord::isBot);

    snapshot_.players.clear();
    for (const auto& [peer, connection] : host.connections()) {
        if (!connection.isAdmitted()) continue;
        if (connection.feed) countLink(connection, counted_[peer], now);
        const auto record = std::ranges::find(roster, connection.slot, &PlayerRecord::slot);
        snapshot_.players.push_back({.name = connection.name,
                                     .isSpectator = connection.isSpectator,
                                     .score = record != roster.end() ? record->score : 0,
                                     .pingMs = connection.pingMs(),
                                     .connectedFor = now - connection.connectedAt,
                                     .team = host.teamOf(connection)});
    }
    std::erase_if(counted_, [&](const auto& each) { return !host.connections().contains(each.first); });
}

void Observer::countLink(const Connection& connection, Counted& counted, Time now) {
    if (counted.feedSince != connection.phaseSince) counted = {.feedSince = connection.phaseSince};
    const DeliveryLog& log = connection.feed->deliveries();
    snapshot_.datagramsDelivered += log.deliveredCount() - counted.delivered;
    snapshot_.datagramsLost += log.lostCount() - counted.lost;
    counted.delivered = log.deliveredCount();
    counted.lost = log.lostCount();

    if (!log.roundTrip().isKnown() || now < counted.nextRoundTripAt) return;
    snapshot_.roundTripSeconds.add(log.roundTrip().meanMs() / 1000);
    counted.nextRoundTripAt = now + roundTripInterval;
}

}  // namespace seeker

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

#include "tests/shared/net/rigs.hpp"

namespace seeker {
namespace {

using namespace std::chrono_literals;

constexpr int packetCount = 50'000;

/// The delays of all copies that arrive, in milliseconds.
std::vector<double> delaysOver(const PathSpec& path, std::uint64_t seed = 1) {
    PathModel model{path, seed};
    std::vector<double> delays;
    for (int packet = 0; packet < packetCount; ++packet) {
        const Arrivals arrivals = model.offer(1s, 100);
        for (std::size_t copy = 0; copy < arrivals.count; ++copy)
            delays.push_back(toMs(arrivals.times[copy] - 1s));
    }
    return delays;
}

double copiesPerPacket(const PathSpec& path) {
    return static_cast<double>(delaysOver(path).size()) / packetCount;
}

TEST(Link, LosesAndDuplicatesTheSharesAskedFor) {
    EXPECT_EQ(copiesPerPacket({}), 1);
    EXPECT_EQ(copiesPerPacket({.loss = 1}), 0);
    EXPECT_NEAR(copiesPerPacket({.loss = 0.05}), 0.95, 0.004);
    EXPECT_NEAR(copiesPerPacket({.duplicate = 0.01}), 1.01, 0.002);
}

TEST(Link, SpreadsDelayEvenlyOverTheJitter) {
    std::vector<double> delays = delaysOver({.delay = 50ms, .jitter = 10ms});
    std::ranges::sort(delays);

    EXPECT_NEAR(delays.front(), 40, 0.05);
    EXPECT_NEAR(delays[packetCount / 4], 45, 0.2);
    EXPECT_NEAR(delays[packetCount / 2], 50, 0.2);
    EXPECT_NEAR(delays.back(), 60, 0.05);
}

TEST(Link, NeverDeliversBeforeSending) {
    EXPECT_EQ(std::ranges::min(delaysOver({.delay = 1ms, .jitter = 10ms})), 0);
}

TEST(Link, TheSeedDecidesEveryFate) {
    const PathSpec path{.delay = 50ms, .jitter = 10ms, .loss = 0.1, .duplicate = 0.1};

    EXPECT_TRUE(delaysOver(path, 7) == delaysOver(path, 7));
    EXPECT_FALSE(delaysOver(path, 7) == delaysOver(path, 8));
}

TEST(Link, HoldsPacketsUntilDueAndKeepsTheirOrder) {
    LinkEmulator<int> link{{.delay = 50ms}, 1};
    std::vector<int> sent(100);
    std::iota(sent.begin(), sent.end(), 0);
    for (const int packet : sent) link.send(1s, packet, 10);

    EXPECT_EQ(link.offeredBytes(), 1000);
    EXPECT_EQ(link.nextDue(), 1050ms);
    EXPECT_FALSE(link.receive(1050ms - 1us));
    std::vector<int> received;
    while (const std::optional<int> packet = link.receive(1050ms)) received.push_back(*packet);
    EXPECT_EQ(received, sent);
    EXPECT_FALSE(link.nextDue());
}

TEST(Link, APacketUnderWayKeepsItsArrivalTimeWhenTheLinkChanges) {
    LinkEmulator<int> link{{.delay = 50ms}, 1};
    link.send(0ms, 1, 10);
    link.setSpec({.delay = 10ms});
    link.send(0ms, 2, 10);

    EXPECT_EQ(link.receive(49ms), 2);
    EXPECT_FALSE(link.receive(49ms));
    EXPECT_EQ(link.receive(50ms), 1);
}

TEST(MemoryNetwork, TheSameSeedGivesTheSameDeliveries) {
    const auto deliveries = [](std::uint64_t seed) {
        MemoryRig rig{{.delay = 20ms, .jitter = 15ms, .loss = 0.2, .duplicate = 0.1}, seed};
        rig.run(3s);
        for (std::uint8_t number = 0; number < 100; ++number)
            rig.server().send(Rig::peer, Delivery::Datagram, Bytes{number});
        rig.run(100ms);
        return rig.atClient.datagrams;
    };

    EXPECT_EQ(deliveries(1), deliveries(1));
    EXPECT_NE(deliveries(1), deliveries(2));
}

TEST(MemoryNetwork, AFilteredDatagramIsLostButCharged) {
    MemoryRig rig{{}};
    rig.run(10ms);
    const Traffic before = rig.network.offered(Rig::peer);
    rig.network.setFilter([](PeerId client, bool isDown, std::span<const std::uint8_t>) {
        return client != Rig::peer || !isDown;
    });

    rig.server().send(Rig::peer, Delivery::Datagram, Bytes(100));
    rig.client().send(Rig::peer, Delivery::Datagram, Bytes(10));
    rig.run(10ms);

    EXPECT_TRUE(rig.atClient.datagrams.empty());
    EXPECT_EQ(rig.atServer.datagrams.size(), 1);
    EXPECT_EQ(rig.network.offered(Rig::peer).bytesSent - before.bytesSent, 138);
    EXPECT_EQ(rig.network.offered(Rig::peer).bytesReceived - before.bytesReceived, 48);
}

TEST(MemoryNetwork, AReliableMessageIsSentOnceOverACleanLink) {
    MemoryRig rig{{.delay = 50ms}};
    rig.run(1s);
    const std::uint64_t before = rig.network.offered(Rig::peer).bytesSent;

    for (int message = 0; message < 50; ++message) {
        rig.server().send(Rig::peer, Delivery::Reliable, Bytes(100));
        rig.run(200ms);
    }

    EXPECT_EQ(rig.network.offered(Rig::peer).bytesSent - before, 50 * 138);
}

TEST(MemoryNetwork, KeepsClientsApart) {
    MemoryRig rig{{}};
    const std::unique_ptr<Transport> second = rig.network.connect({});
    Heard atSecond;
    atSecond.drain(*second, 0ms);
    rig.run(10ms);

    rig.server().send(2, Delivery::Reliable, Bytes{42});
    rig.run(10ms);
    atSecond.drain(*second, 20ms);

    EXPECT_EQ(atSecond.connected, std::vector<PeerId>{2});
    EXPECT_EQ(atSecond.reliable, std::vector<Bytes>{Bytes{42}});
    EXPECT_TRUE(rig.atClient.reliable.empty());
}

}  // namespace
}  // namespace seeker

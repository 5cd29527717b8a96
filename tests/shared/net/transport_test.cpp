// What both transports promise, so that a result in virtual time holds over real sockets too.
#include <gtest/gtest.h>

#include <numeric>

#include "tests/shared/net/rigs.hpp"

namespace seeker {
namespace {

using namespace std::chrono_literals;

const PathSpec cleanPath{.delay = 50ms};
const PathSpec badPath{.delay = 50ms, .jitter = 20ms, .loss = 0.2, .duplicate = 0.1};
const PathSpec deadPath{.loss = 1};
const std::vector<PeerId> onlyPeer{Rig::peer};

Bytes countingBytes(std::size_t size) {
    Bytes bytes(size);
    std::iota(bytes.begin(), bytes.end(), static_cast<std::uint8_t>(size));
    return bytes;
}

enum class Kind : std::uint8_t { Memory, Enet };

std::unique_ptr<Rig> makeRig(Kind kind, const PathSpec& path) {
    if (kind == Kind::Memory) return std::make_unique<MemoryRig>(path);
    return std::make_unique<EnetRig>(path);
}

std::unique_ptr<Rig> connectedRig(Kind kind) {
    std::unique_ptr<Rig> rig = makeRig(kind, cleanPath);
    rig->run(Rig::settlingTime);
    return rig;
}

class EitherTransport : public testing::TestWithParam<Kind> {};

INSTANTIATE_TEST_SUITE_P(, EitherTransport, testing::Values(Kind::Memory, Kind::Enet),
                         [](const auto& test) { return test.param == Kind::Memory ? "Memory" : "Enet"; });

TEST_P(EitherTransport, ConnectsOnceWhenTheLinkComesUp) {
    const auto rig = makeRig(GetParam(), deadPath);
    rig->run(5s);
    EXPECT_TRUE(rig->atClient.connected.empty());

    rig->setPath({.delay = 20ms, .duplicate = 1});
    rig->run(700ms);

    EXPECT_EQ(rig->atClient.connected, onlyPeer);
    EXPECT_EQ(rig->atServer.connected, onlyPeer);
}

TEST_P(EitherTransport, ReliableMessagesArriveOnceAndInOrderOverABadLink) {
    const auto rig = connectedRig(GetParam());
    rig->setPath(badPath);
    std::vector<Bytes> sent{countingBytes(maxReliableBytes), {}};
    for (std::size_t size = 1; size < 4000; size += 37) sent.push_back(countingBytes(size));

    for (const Bytes& message : sent) {
        rig->server().send(Rig::peer, Delivery::Reliable, message);
        rig->client().send(Rig::peer, Delivery::Reliable, message);
    }
    EXPECT_GT(rig->server().reliableBacklog(Rig::peer), maxReliableBytes);
    rig->run(10s);

    EXPECT_TRUE(rig->atClient.reliable == sent);
    EXPECT_TRUE(rig->atServer.reliable == sent);
    EXPECT_EQ(rig->server().reliableBacklog(Rig::peer), 0);
}

TEST_P(EitherTransport, ADatagramCostsItsLengthAnd38Bytes) {
    const auto rig = connectedRig(GetParam());
    const std::uint64_t sentBefore = rig->server().traffic().bytesSent;
    const std::uint64_t receivedBefore = rig->client().traffic().bytesReceived;

    for (int tick = 0; tick < 100; ++tick) {
        rig->server().send(Rig::peer, Delivery::Datagram, countingBytes(200));
        rig->run(32ms);
    }
    rig->run(100ms);

    EXPECT_EQ(rig->atClient.datagrams, std::vector<Bytes>(100, countingBytes(200)));
    EXPECT_EQ(rig->server().traffic().bytesSent - sentBefore, 100 * 238);
    EXPECT_EQ(rig->client().traffic().bytesReceived - receivedBefore, 100 * 238);
}

TEST_P(EitherTransport, DatagramsAreNeitherResentNorHeldBehindALostReliableMessage) {
    const auto rig = connectedRig(GetParam());
    rig->setPath(deadPath);
    rig->server().send(Rig::peer, Delivery::Reliable, countingBytes(10));
    rig->server().send(Rig::peer, Delivery::Datagram, countingBytes(maxDatagramBytes));
    rig->run(5ms);

    rig->setPath({});
    rig->server().send(Rig::peer, Delivery::Datagram, countingBytes(2));
    rig->run(5ms);
    EXPECT_EQ(rig->atClient.datagrams.size(), 1);

    rig->run(1s);
    EXPECT_EQ(rig->atClient.datagrams, std::vector<Bytes>{countingBytes(2)});
    EXPECT_EQ(rig->atClient.reliable.size(), 1);
}

TEST_P(EitherTransport, ReliableMessagesFlowHalfASecondAfterALongOutage) {
    for (const Time outage : {12s, 40s}) {
        const auto rig = connectedRig(GetParam());
        rig->setPath(deadPath);
        rig->server().send(Rig::peer, Delivery::Reliable, countingBytes(5000));
        rig->client().send(Rig::peer, Delivery::Reliable, countingBytes(5));
        rig->run(outage);

        rig->setPath(cleanPath);
        rig->run(500ms);

        EXPECT_EQ(rig->atClient.reliable.size(), 1);
        EXPECT_EQ(rig->atServer.reliable.size(), 1);
        EXPECT_TRUE(rig->atClient.disconnected.empty() && rig->atServer.disconnected.empty());
    }
}

TEST_P(EitherTransport, DatagramsFlowAtOnceHoweverManyWereLost) {
    const auto rig = connectedRig(GetParam());
    rig->setPath(deadPath);
    for (int lost = 0; lost < 40'000; ++lost) rig->server().send(Rig::peer, Delivery::Datagram, Bytes{1});
    rig->run(10ms);

    rig->setPath(cleanPath);
    rig->server().send(Rig::peer, Delivery::Datagram, Bytes{2});
    rig->run(100ms);

    EXPECT_EQ(rig->atClient.datagrams, std::vector<Bytes>{Bytes{2}});
}

TEST_P(EitherTransport, OneSlowFrameCausesNoRetransmission) {
    const auto rig = connectedRig(GetParam());
    for (int message = 0; message < 50; ++message) {
        rig->server().send(Rig::peer, Delivery::Reliable, Bytes(10));
        rig->run(20ms);
    }
    rig->run(200ms);
    const std::uint64_t sentBefore = rig->server().traffic().bytesSent;

    rig->setPath({.delay = cleanPath.delay + 8ms});
    rig->server().send(Rig::peer, Delivery::Reliable, Bytes(1000));
    rig->run(500ms);

    EXPECT_EQ(rig->server().traffic().bytesSent - sentBefore, 1038);
}

TEST_P(EitherTransport, ClosingDeliversTheLastMessageEvenIfItWasLost) {
    const auto rig = connectedRig(GetParam());
    rig->setPath(deadPath);
    rig->server().send(Rig::peer, Delivery::Reliable, countingBytes(20));
    rig->server().disconnect(Rig::peer);
    rig->run(100ms);

    rig->setPath(cleanPath);
    rig->run(1s);

    EXPECT_EQ(rig->atClient.reliable, std::vector<Bytes>{countingBytes(20)});
    EXPECT_EQ(rig->atClient.disconnected, onlyPeer);
    EXPECT_EQ(rig->atServer.disconnected, onlyPeer);
}

TEST_P(EitherTransport, BothSidesMayCloseAtOnce) {
    const auto rig = connectedRig(GetParam());

    rig->server().disconnect(Rig::peer);
    rig->client().disconnect(Rig::peer);
    rig->run(1s);

    EXPECT_EQ(rig->atClient.disconnected, onlyPeer);
    EXPECT_EQ(rig->atServer.disconnected, onlyPeer);
}

TEST_P(EitherTransport, AClientMayCloseBeforeItHasConnected) {
    const auto rig = makeRig(GetParam(), cleanPath);
    rig->run(10ms);

    rig->client().disconnect(Rig::peer);
    rig->run(1s);

    EXPECT_EQ(rig->atClient.disconnected, onlyPeer);
    EXPECT_EQ(rig->atServer.disconnected, rig->atServer.connected);
}

TEST_P(EitherTransport, ADroppedPeerIsNeverHeardOfAgain) {
    const auto rig = connectedRig(GetParam());
    rig->client().send(Rig::peer, Delivery::Reliable, countingBytes(5));
    rig->run(10ms);

    rig->server().drop(Rig::peer);
    rig->server().send(Rig::peer, Delivery::Reliable, countingBytes(5));
    rig->server().disconnect(Rig::peer);
    rig->run(1s);

    EXPECT_TRUE(rig->atServer.reliable.empty() && rig->atServer.disconnected.empty());
    EXPECT_TRUE(rig->atClient.reliable.empty());
    EXPECT_EQ(rig->atClient.disconnected, onlyPeer);
}

TEST_P(EitherTransport, AnOverlongMessageIsTheSendersBug) {
    const auto rig = connectedRig(GetParam());

    EXPECT_THROW(rig->server().send(Rig::peer, Delivery::Datagram, Bytes(maxDatagramBytes + 1)),
                 std::length_error);
    EXPECT_THROW(rig->server().send(Rig::peer, Delivery::Reliable, Bytes(maxReliableBytes + 1)),
                 std::length_error);
}

}  // namespace
}  // namespace seeker

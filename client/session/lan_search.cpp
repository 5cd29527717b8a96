#include "client/session/lan_search.hpp"

#include <algorithm>
#include <array>

#include "shared/content/player_text.hpp"
#include "shared/platform/interfaces.hpp"

namespace seeker {
namespace {

/// Wi-Fi never sends a lost broadcast again, so we do.
constexpr int roundCount = 3;
constexpr Time roundLength = std::chrono::milliseconds{350};
/// A server is asked once a round, however many challenges it sends.
constexpr Time shortestAskInterval = roundLength / 2;
/// Bounds the time that a flood can take from one frame.
constexpr int datagramsPerUpdate = 1024;

}  // namespace

std::optional<StatusRequest> LanListing::hear(const Endpoint& from, std::span<const std::uint8_t> bytes,
                                              Time now) {
    const std::pair key{from.address, from.port};
    const auto asked = askedAt_.find(key);
    const bool wasAsked = asked != askedAt_.end();
    if (const std::optional<StatusChallenge> challenge = decodeStatusChallenge(bytes)) {
        const bool mayAsk =
            wasAsked ? now - asked->second >= shortestAskInterval : askedAt_.size() < maxEndpoints;
        if (!mayAsk) return std::nullopt;
        askedAt_[key] = now;
        return StatusRequest{.challenge = *challenge};
    }
    if (std::optional<ServerInfo> info = decodeServerInfo(bytes); info && wasAsked)
        list({.info = std::move(*info), .endpoint = from, .ping = now - asked->second});
    return std::nullopt;
}

void LanListing::list(LanGame heard) {
    heard.info.name = cleanText(heard.info.name, maxNameCharacters);
    heard.info.map = cleanText(heard.info.map, maxNameCharacters);
    const auto known = std::ranges::find_if(games_, [&heard](const LanGame& game) {
        return game.info.serverId == heard.info.serverId || game.endpoint == heard.endpoint;
    });
    if (known == games_.end()) {
        if (games_.size() < maxGames) games_.push_back(std::move(heard));
        return;
    }
    if (known->endpoint == heard.endpoint) {
        known->info = std::move(heard.info);
        known->ping = std::min(known->ping, heard.ping);
    } else if (known->endpoint.isLoopback() && !heard.endpoint.isLoopback()) {
        // This address can be passed on to a friend.
        *known = std::move(heard);
    }
}

LanSearch::LanSearch(Time now) : socket_(Endpoint{.port = 0}), addresses_(lanAddresses()) {
    socket_.allowBroadcast();
    broadcast(now);
}

void LanSearch::update(Time now) {
    if (isDone_) return;
    std::array<std::uint8_t, maxStatusReplyBytes> buffer{};
    std::vector<std::pair<Endpoint, StatusRequest>> requests;
    for (int count = 0; count < datagramsPerUpdate; ++count) {
        const std::optional<UdpSocket::Received> received = socket_.receive(buffer);
        if (!received) break;
        if (const std::optional<StatusRequest> request = listing_.hear(received->from, received->bytes, now))
            requests.emplace_back(received->from, *request);
    }
    // Sent last, since a reply that was read within this call would seem to have taken no time.
    for (const auto& [server, request] : requests) socket_.send(server, encodeStatusRequest(request));
    if (now < roundEndsAt_) return;
    isDone_ = rounds_ == roundCount;
    if (!isDone_) broadcast(now);
}

void LanSearch::wait(Time now) const {
    waitUntilReadable(std::array{socket_.handle()}, roundEndsAt_ - now);
}

void LanSearch::broadcast(Time now) {
    const std::vector<std::uint8_t> request = encodeStatusRequest({});
    // An interface that refuses, such as one without a cable, must not keep the others from being searched.
    for (const std::uint32_t address : addresses_) {
        for (std::uint16_t port = firstLanPort; port <= lastLanPort; ++port)
            socket_.send({address, port}, request);
    }
    ++rounds_;
    roundEndsAt_ = now + roundLength;
}

}  // namespace seeker

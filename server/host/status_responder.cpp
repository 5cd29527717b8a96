#include "server/host/status_responder.hpp"

#include <sodium.h>

#include <algorithm>
#include <bit>
#include <stdexcept>

#include "server/host/host.hpp"
#include "shared/program/common_settings.hpp"
#include "shared/program/setting_fields.hpp"

namespace seeker {
namespace {

constexpr Time oneSecond = std::chrono::seconds{1};
/// No challenge is made for it, so its hash is free to choose an address's allowance.
constexpr std::int64_t limiterWindow = std::numeric_limits<std::int64_t>::min();

}  // namespace

ReplyLimiter::ReplyLimiter(int perAddressPerSecond, int overallPerSecond)
    : addressCost_(oneSecond / perAddressPerSecond), overallCost_(oneSecond / overallPerSecond) {}

bool ReplyLimiter::admit(std::uint64_t addressHash, Time now) {
    Time& addressPaidAt = addressPaidAt_[addressHash % addressPaidAt_.size()];
    const Time address = std::max(addressPaidAt, now) + addressCost_;
    const Time overall = std::max(overallPaidAt_, now) + overallCost_;
    if (std::max(address, overall) > now + oneSecond) return false;
    addressPaidAt = address;
    overallPaidAt_ = overall;
    return true;
}

void ReplyLimiter::charge(std::uint64_t addressHash, int datagrams) {
    addressPaidAt_[addressHash % addressPaidAt_.size()] += datagrams * addressCost_;
    overallPaidAt_ += datagrams * overallCost_;
}

StatusResponder::StatusResponder(Host& host, Time now) : host_(host), startedAt_(now) {
    if (sodium_init() < 0) throw std::runtime_error("cannot start libsodium");
    randombytes_buf(key_.data(), key_.size());
    randombytes_buf(&serverId_, sizeof serverId_);
}

StatusDatagrams StatusResponder::respond(const Endpoint& from, std::span<const std::uint8_t> bytes,
                                         Time now) {
    const std::optional<StatusRequest> request = decodeStatusRequest(bytes);
    if (!request) return {};
    const std::int64_t window = (now - startedAt_) / challengeWindow;
    const StatusChallenge fresh = challengeFor(from.address, window);
    const bool isProved =
        request->challenge == fresh || request->challenge == challengeFor(from.address, window - 1);

    ReplyLimiter& limiter = isProved ? answers_ : challenges_;
    const std::uint64_t addressHash = keyedHash(from.address, limiterWindow);
    if (!limiter.admit(addressHash, now)) return {};
    if (!isProved) return {encodeStatusChallenge(fresh)};
    StatusDatagrams parts = splitStatusReply(answer(request->kind, now), ++answerCount_);
    limiter.charge(addressHash, static_cast<int>(parts.size()) - 1);
    return parts;
}

std::vector<std::uint8_t> StatusResponder::answer(StatusRequest::Kind kind, Time now) const {
    if (kind == StatusRequest::Kind::Info) return encodeServerInfo(describeServer());
    if (kind == StatusRequest::Kind::Rules) return encodeRuleList(describeRules());
    return encodePlayerList(describePlayers(now));
}

std::uint64_t StatusResponder::keyedHash(std::uint32_t address, std::int64_t window) const {
    static_assert(sizeof key_ == crypto_shorthash_KEYBYTES);
    const auto input =
        std::bit_cast<std::array<std::uint8_t, 16>>(std::array<std::int64_t, 2>{address, window});
    std::array<std::uint8_t, crypto_shorthash_BYTES> hash{};
    crypto_shorthash(hash.data(), input.data(), input.size(), key_.data());
    return std::bit_cast<std::uint64_t>(hash);
}

StatusChallenge StatusResponder::challengeFor(std::uint32_t address, std::int64_t window) const {
    // Tools send all ones, or zero, to say that they have none.
    return std::clamp(static_cast<StatusChallenge>(keyedHash(address, window)), 1U, noChallenge - 1);
}

ServerInfo StatusResponder::describeServer() const {
    const HostOptions& options = host_.options();
    return {.serverId = serverId_,
            .name = options.name,
            .map = host_.match().arena().mapName,
            .players = host_.admittedCount(),
            .maxPlayers = options.maxPlayers,
            .bots = static_cast<int>(std::ranges::count_if(host_.match().roster(), &PlayerRecord::isBot)),
            .hasPassword = !options.password.empty()};
}

std::vector<PlayerStatus> StatusResponder::describePlayers(Time now) const {
    std::map<Slot, Time> joinedAt;
    for (const auto& [peer, connection] : host_.connections())
        joinedAt[connection.slot] = connection.flyingSince;

    std::vector<PlayerRecord> roster = host_.match().roster();
    // Some tools show only the first few.
    std::stable_partition(roster.begin(), roster.end(),
                          [](const PlayerRecord& record) { return !record.isBot; });
    std::vector<PlayerStatus> players;
    players.reserve(roster.size());
    for (PlayerRecord& record : roster) {
        const auto joined = joinedAt.find(record.slot);
        const Time since = joined != joinedAt.end() ? joined->second : startedAt_;
        players.push_back({.name = std::move(record.name), .score = record.score, .played = now - since});
    }
    return players;
}

std::vector<PublicRule> StatusResponder::describeRules() const {
    const HostOptions& options = host_.options();
    const MatchRules& rules = host_.match().rules();
    // Chosen one by one, so that no secret, path or seed is ever among them.
    return {{"mode", fields::nameAmong(modeNames, rules.mode)},
            {"score_limit", fields::textOf(host_.match().standing().scoreLimit)},
            {"time_limit", fields::textOf(rules.timeLimitS)},
            {"intermission", fields::textOf(options.intermission)},
            {"turrets", rules.hasTurrets ? "on" : "off"},
            {"bot_skill", fields::nameAmong(botSkillNames, rules.botSkill)},
            {"swarm", fields::textOf(rules.swarm)},
            {"tick_ms", fields::textOf(host_.match().arena().tickMs)},
            {"scheme", std::string{nameOf(options.scheme)}},
            {"rate", fields::textOf(options.rateKbit)}};
}

}  // namespace seeker

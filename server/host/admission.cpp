#include "server/host/admission.hpp"

#include <fmt/format.h>

namespace seeker {
namespace {

/// A game that is running is heard several times in this.
constexpr Time crashedAfter = std::chrono::seconds{1};

}  // namespace

Admission::Verdict Admission::greet(Connection& connection, const Hello& hello, Sequence firstNumber,
                                    Time now) {
    if (hello.version != protocolVersion) {
        return Dismissal{fmt::format(
            "The server runs protocol version {} and this game version {}. Both need the same release.",
            protocolVersion, hello.version)};
    }
    // Before the password, so that the banned cannot go on guessing it.
    if (const auto ban = banOn(connection.address)) return Dismissal{*ban};
    if (joins_.wait(connection.address, now) > Time{})
        return Dismissal{"Too many joins from your address. Try again in a moment."};
    joins_.spend(connection.address, now);

    const KeyExchange exchange{Role::Server};
    const auto keys = exchange.agree(hello.key, lock_ ? std::optional{lock_->key} : std::nullopt);
    if (!keys) return Dismissal{"The game's key is of no use."};
    const Challenge challenge{exchange.publicKey(), lock_ ? std::optional{lock_->salt} : std::nullopt,
                              firstNumber};
    transport_.send(connection.peer, Delivery::Reliable, encodeMessage(challenge));
    transport_.seal(connection.peer, *keys, {.sent = firstNumber});
    connection.askedSalt = challenge.salt;
    connection.enter(Connection::Phase::Proving, now);
    return Undecided{};
}

Admission::Verdict Admission::judge(Connection& connection, const Join* join, Time now) {
    const Claim claim = join != nullptr ? claimOf(*join) : Claim{};
    std::optional<std::string> refusal;
    if (lock_ && connection.askedSalt != lock_->salt) {
        refusal = "The password has just changed. Try again.";
    } else if (lock_ && claim.holder == nullptr && claim.vacated == nullptr) {
        // Others' guesses do not lock out a player who has a seat.
        refusal = guesses_.judge(join != nullptr, connection.address, now);
    }
    if (refusal || join == nullptr) {
        // In the clear whether or not the keys agree, or its form would give that away.
        transport_.unseal(connection.peer);
        return Dismissal{refusal.value_or("The greeting was damaged on its way.")};
    }
    connection.join = *join;
    connection.enter(Connection::Phase::Claiming, now);
    return Undecided{};
}

Admission::Verdict Admission::seat(Connection& connection, int places, Time now) {
    const Join& join = connection.join;
    const Claim claim = claimOf(join);
    if (closedBecause_) return *closedBecause_;
    if (const auto ban = banOn(connection, claim)) return Dismissal{*ban};
    if (claim.vacated != nullptr && claim.vacated->refusal && join.isRedial)
        return Dismissal{*claim.vacated->refusal};

    // Two games on one machine share their stored tokens, so only silence tells that the first has crashed.
    if (claim.holder != nullptr && (join.isRedial || claim.holder->lastHeardAt <= connection.phaseSince)) {
        if (!join.isRedial && now - claim.holder->lastHeardAt < crashedAfter) return Undecided{};
        connection.token = passOn(claim.holder->token, connection);
        return Granted{claim.holder->peer, true};
    }

    if (takenPlaces() >= places)
        return Dismissal{fmt::format("The server is full ({0} of {0} players).", places)};
    const bool isBack = claim.vacated != nullptr && !claim.vacated->refusal;
    if (isBack) {
        connection.formerRecord = claim.vacated->record;
        connection.guest = claim.vacated->guest;
        vacated_.remove(SeatToken{claim.vacated->token});
    }
    // A game that outlives a restart keeps its token, since it may redial again before it hears of a new one.
    connection.token =
        join.token && (isBack || join.isRedial) ? passOn(*join.token, connection) : randomToken();
    return Granted{.isBack = isBack};
}

SeatToken Admission::passOn(const SeatToken& token, const Connection& heir) {
    if (heir.join.isRedial) return token;
    // The old game may only have stood still. With one token, the two would take the seat from each other.
    vacated_.add({token, heir.address, std::nullopt, seatTakenReason});
    return randomToken();
}

int Admission::takenPlaces() const {
    return static_cast<int>(
        std::ranges::count_if(connections_, [](const auto& each) { return each.second.isAdmitted(); }));
}

Admission::Claim Admission::claimOf(const Join& join) const {
    if (!join.token) return {};
    for (const auto& [peer, other] : connections_) {
        if (other.isAdmitted() && isSameToken(other.token, *join.token)) return {.holder = &other};
    }
    return {.vacated = vacated_.find(*join.token)};
}

std::optional<std::string> Admission::banOn(const std::string& address) const {
    return doorkeeper_ ? doorkeeper_(address) : std::nullopt;
}

std::optional<std::string> Admission::banOn(const Connection& connection, const Claim& claim) const {
    if (auto ban = banOn(connection.address)) return ban;
    if (claim.holder != nullptr) return banOn(claim.holder->address);
    return claim.vacated != nullptr ? banOn(claim.vacated->address) : std::nullopt;
}

}  // namespace seeker

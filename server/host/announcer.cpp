#include "server/host/announcer.hpp"

#include "shared/content/player_text.hpp"

namespace seeker {
namespace {

constexpr int slowNewsIntervalMs = 2000;

/// What turns `before` into `after`. Both are sorted by slot.
RosterChange diffRoster(const std::vector<PlayerRecord>& before, const std::vector<PlayerRecord>& after) {
    RosterChange change;
    auto old = before.begin();
    for (const PlayerRecord& player : after) {
        for (; old != before.end() && old->slot < player.slot; ++old) change.removed.push_back(old->slot);
        const bool wasThere = old != before.end() && old->slot == player.slot;
        if (!wasThere || *old != player) change.changed.push_back(player);
        if (wasThere) ++old;
    }
    for (; old != before.end(); ++old) change.removed.push_back(old->slot);
    return change;
}

bool isWatching(const Connection& connection) {
    return connection.isSpectator && connection.phase == Connection::Phase::Playing;
}

}  // namespace

void Announcer::send(const Connection& connection, const Message& message) {
    transport_.send(connection.peer, Delivery::Reliable, encodeMessage(message));
}

void Announcer::say(const ChatLine& line) {
    for (const auto& [peer, connection] : connections_) {
        if (connection.isAdmitted()) send(connection, line);
    }
}

std::optional<std::string> Announcer::relay(Connection& speaker, Team team, const Say& line, Time now) {
    std::string text = cleanText(line.text, maxChatCharacters);
    if (text.empty()) return std::nullopt;
    const ChatGuard::Verdict verdict = speaker.chat.judgeLine(now);
    if (verdict == ChatGuard::Verdict::Warn)
        send(speaker, ChatLine{.text = "You are chatting too fast; that line was not sent."});
    if (verdict != ChatGuard::Verdict::Pass) return std::nullopt;
    say({speaker.name, team, text});
    return text;
}

void Announcer::sayInPassing(std::string text, Time now) {
    if (!passingLines_.isLeft(now)) return;
    passingLines_.spend(now);
    say({.text = std::move(text)});
}

void Announcer::sendToPlayers(const Message& message) {
    const std::vector<std::uint8_t> bytes = encodeMessage(message);
    for (const auto& [peer, connection] : connections_) {
        if (connection.phase == Connection::Phase::Playing) transport_.send(peer, Delivery::Reliable, bytes);
    }
}

void Announcer::introduce(const Connection& connection) {
    if (connection.slot != noSlot) pingsMs_[connection.slot] = 0;
    send(connection, diffRoster({}, roster_));
    send(connection, notice_);
}

void Announcer::announce(const Match& match, const std::optional<NextMatch>& next) {
    if (!match.events().kills.empty()) sendToPlayers(KillNotice{match.events().kills});
    announceRoster(match);

    std::size_t watching = 0;
    const bool hasMatchChanged = notice_.standing != match.standing() || notice_.next != next;
    // The whole list goes to everyone, so spectators who keep coming and going must not set the pace.
    if (!hasMatchChanged && match.tick() % (slowNewsIntervalMs / match.arena().tickMs) != 0) return;
    bool isSame = !hasMatchChanged;
    for (const auto& [peer, connection] : connections_) {
        if (!isWatching(connection)) continue;
        isSame =
            isSame && watching < notice_.spectators.size() && notice_.spectators[watching] == connection.name;
        ++watching;
    }
    if (isSame && watching == notice_.spectators.size()) return;
    notice_ = {match.standing(), next};
    for (const auto& [peer, connection] : connections_) {
        if (isWatching(connection)) notice_.spectators.push_back(connection.name);
    }
    sendToPlayers(notice_);
}

void Announcer::announceRoster(const Match& match) {
    bool hasChanged = std::exchange(rosterVersion_, match.rosterVersion()) != match.rosterVersion();
    if (match.tick() % (slowNewsIntervalMs / match.arena().tickMs) == 0) {
        for (const auto& [peer, connection] : connections_) {
            if (connection.slot == noSlot) continue;
            // Every change goes to every player, so a ping that merely wobbles is left alone.
            std::int32_t& announcedMs = pingsMs_[connection.slot];
            if (std::abs(connection.pingMs() - announcedMs) <= 2 + announcedMs / 10) continue;
            announcedMs = connection.pingMs();
            hasChanged = true;
        }
    }
    if (!hasChanged) return;
    std::vector<PlayerRecord> roster = match.roster();
    for (PlayerRecord& player : roster) player.pingMs = player.isBot ? 0 : pingsMs_[player.slot];
    sendToPlayers(diffRoster(roster_, roster));
    roster_ = std::move(roster);
}

void Announcer::startMatch() {
    roster_.clear();
    rosterVersion_.reset();
    notice_ = {};
}

}  // namespace seeker

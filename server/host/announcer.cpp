#include "server/host/announcer.hpp"

#include "shared/content/player_text.hpp"
#include "shared/protocol/roster_change.hpp"
#include "shared/sim/scoring.hpp"

namespace seeker {
namespace {

constexpr int slowNewsIntervalMs = 2000;
constexpr int killIntervalMs = 500;
constexpr int propsIntervalMs = 100;
constexpr int smallPingChangeIntervalMs = 10'000;

bool isOnBeat(const Match& match, int intervalMs) {
    return match.tick() % (intervalMs / match.arena().tickMs) == 0;
}

bool isWatching(const Connection& connection) {
    return connection.isSpectator && connection.phase == Connection::Phase::Playing;
}

/// Spectators are a team of their own.
bool isOnTeam(const Connection& connection, Team team) {
    return team == Team::None ? connection.isSpectator
                              : !connection.isSpectator && connection.guest.team == team;
}

}  // namespace

void Announcer::send(const Connection& connection, const Message& message) {
    transport_.send(connection.peer, Delivery::Reliable, encodeMessage(message));
}

void Announcer::say(const ChatLine& line) {
    if (chatListener_ && !line.isForTeam) chatListener_(line);
    for (const auto& [peer, connection] : connections_) {
        if (connection.isAdmitted() && (!line.isForTeam || isOnTeam(connection, line.team)))
            send(connection, line);
    }
}

std::optional<std::string> Announcer::relay(Connection& speaker, Team team, const Say& line, Time now) {
    std::string text = cleanText(line.text, maxChatCharacters);
    if (text.empty()) return std::nullopt;
    const ChatGuard::Verdict verdict = speaker.chat.judgeLine(now);
    if (verdict == ChatGuard::Verdict::Warn)
        send(speaker, ChatLine{.text = "You are chatting too fast; that line was not sent."});
    if (verdict != ChatGuard::Verdict::Pass) return std::nullopt;
    say({speaker.name, team, text, line.isForTeam});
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
    toldKillCounts_[connection.peer] = kills_.size();
    send(connection, diffRoster({}, roster_));
    send(connection, notice_);
    if (props_.props != Props{}) send(connection, PropsNotice{props_.props});
    if (!ballot_.maps.empty()) sendBallot(connection);
}

void Announcer::noteStep(const Match& match) {
    announceKills(match);
    announceProps(match);
}

void Announcer::announceProps(const Match& match) {
    for (const Feat& feat : match.events().feats) {
        if (props_.feats.size() < maxFeatsPerNotice) props_.feats.push_back(feat);
    }
    if ((match.tick() - propsTick_) < propsIntervalMs / match.arena().tickMs) return;
    if (props_.feats.empty() && props_.props == match.props()) return;
    props_.props = match.props();
    sendToPlayers(props_);
    props_.feats.clear();
    propsTick_ = match.tick();
}

void Announcer::announce(const Ballot& ballot, Time now) {
    if (ballot == ballot_ || !ballots_.isLeft(now)) return;
    ballots_.spend(now);
    ballot_ = ballot;
    for (const auto& [peer, connection] : connections_) {
        if (connection.phase == Connection::Phase::Playing) sendBallot(connection);
    }
}

void Announcer::sendBallot(const Connection& connection) {
    Ballot ballot = ballot_;
    ballot.own = connection.guest.vote;
    send(connection, ballot);
}

void Announcer::announce(const Match& match, const std::optional<NextMatch>& next, const Evening& evening) {
    announceRoster(match);
    if (!evening.isPaused) announcePings(match);

    std::size_t watching = 0;
    const bool hasMatchChanged =
        notice_.standing != match.standing() || notice_.next != next || notice_.evening != evening;
    // The whole list goes to everyone, so spectators who keep coming and going must not set the pace.
    if (!hasMatchChanged && (evening.isPaused || !isOnBeat(match, slowNewsIntervalMs))) return;
    bool isSame = !hasMatchChanged;
    for (const auto& [peer, connection] : connections_) {
        if (!isWatching(connection)) continue;
        isSame =
            isSame && watching < notice_.spectators.size() && notice_.spectators[watching] == connection.name;
        ++watching;
    }
    if (isSame && watching == notice_.spectators.size()) return;
    flushKills(match.tick());
    notice_ = {.standing = match.standing(), .next = next, .evening = evening};
    for (const auto& [peer, connection] : connections_) {
        if (isWatching(connection)) notice_.spectators.push_back(connection.name);
    }
    sendToPlayers(notice_);
}

void Announcer::announceKills(const Match& match) {
    const std::vector<Kill>& fresh = match.events().kills;
    for (const Kill& kill : fresh) {
        scoreKill(kill, roster_, notice_.standing);
        kills_.push_back(kill);
    }
    if ((match.tick() - killsFlushedTick_) >= killIntervalMs / match.arena().tickMs)
        return flushKills(match.tick());
    if (fresh.empty()) return;
    for (const auto& [peer, connection] : connections_) {
        const Slot slot = connection.slot;
        const auto concerns = [slot](const Kill& kill) { return kill.killer == slot || kill.victim == slot; };
        if (slot != noSlot && std::ranges::any_of(fresh, concerns)) sendKills(connection);
    }
}

void Announcer::sendKills(const Connection& connection) {
    if (connection.phase != Connection::Phase::Playing) return;
    const auto untold =
        std::span{kills_}.subspan(std::exchange(toldKillCounts_[connection.peer], kills_.size()));
    if (!untold.empty()) send(connection, KillNotice{{untold.begin(), untold.end()}});
}

void Announcer::flushKills(Tick tick) {
    if (!kills_.empty()) {
        const std::vector<std::uint8_t> all = encodeMessage(KillNotice{kills_});
        for (const auto& [peer, connection] : connections_) {
            if (toldKillCounts_.contains(peer)) {
                sendKills(connection);
            } else if (connection.phase == Connection::Phase::Playing) {
                transport_.send(peer, Delivery::Reliable, all);
            }
        }
        killsFlushedTick_ = tick;
    }
    kills_.clear();
    toldKillCounts_.clear();
}

void Announcer::announceRoster(const Match& match) {
    if (std::exchange(rosterVersion_, match.rosterVersion()) == match.rosterVersion()) return;
    std::vector<PlayerRecord> roster = match.roster();
    for (PlayerRecord& player : roster) player.pingMs = player.isBot ? 0 : pingsMs_[player.slot];
    for (const auto& [peer, connection] : connections_) {
        const auto player = std::ranges::lower_bound(roster, connection.slot, {}, &PlayerRecord::slot);
        if (player == roster.end() || player->slot != connection.slot) continue;
        player->wins = connection.guest.wins;
        player->isReady = connection.guest.isReady;
    }
    if (roster == roster_) return;
    flushKills(match.tick());
    sendToPlayers(diffRoster(roster_, roster));
    roster_ = std::move(roster);
}

void Announcer::announcePings(const Match& match) {
    const bool isForSmallChanges = isOnBeat(match, smallPingChangeIntervalMs);
    if (!isForSmallChanges && !isOnBeat(match, slowNewsIntervalMs)) return;
    PingNotice notice;
    for (const auto& [peer, connection] : connections_) {
        const auto player = std::ranges::find(roster_, connection.slot, &PlayerRecord::slot);
        if (player == roster_.end()) continue;
        // Every change goes to every player, so a ping that merely wobbles is left alone.
        const std::int32_t pingMs = std::min<std::int32_t>(connection.pingMs(), UINT16_MAX);
        if (std::abs(pingMs - player->pingMs) <= 2 + player->pingMs / (isForSmallChanges ? 10 : 2)) continue;
        pingsMs_[player->slot] = player->pingMs = pingMs;
        notice.pings.push_back({player->slot, static_cast<std::uint16_t>(pingMs)});
    }
    if (!notice.pings.empty()) sendToPlayers(notice);
}

void Announcer::startMatch() {
    roster_.clear();
    rosterVersion_.reset();
    notice_ = {};
    props_ = {};
    kills_.clear();
    toldKillCounts_.clear();
}

}  // namespace seeker

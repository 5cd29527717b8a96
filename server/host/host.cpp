#include "server/host/host.hpp"

#include <fmt/format.h>

#include "server/host/player_names.hpp"
#include "server/host/wishes.hpp"
#include "shared/content/player_text.hpp"

namespace seeker {
namespace {

using Phase = Connection::Phase;

/// So that a flood cannot keep receive() from returning.
constexpr int maxEventsPerReceive = 8192;
/// For all downloads together, which then take about a tenth of each tick.
constexpr std::size_t downloadBytesPerMs = 12'000;
constexpr Time keepAliveInterval = std::chrono::milliseconds{250};

std::optional<PasswordLock> lockOf(const HostOptions& options) {
    if (options.password.empty()) return std::nullopt;
    return options.lock ? *options.lock : PasswordLock{options.password};
}

MatchRules beginningWithLobby(MatchRules rules) {
    rules.isLobby = rules.hasLobby;
    return rules;
}

}  // namespace

Host::Host(HostOptions options, std::shared_ptr<const Arena> arena, Transport& transport, Log log)
    : options_(std::move(options)),
      transport_(transport),
      log_(std::move(log)),
      stage_(std::make_unique<Stage>(std::make_shared<const Venue>(std::move(arena)),
                                     beginningWithLobby(options_.match), 0)) {
    admission_.setLock(lockOf(options_));
}

void Host::receive(Time now) {
    for (int count = 0; count < maxEventsPerReceive; ++count) {
        const std::optional<TransportEvent> event = transport_.poll(now);
        if (!event) break;
        const auto found = connections_.find(event->peer);
        if (event->kind == TransportEvent::Kind::Connected) {
            Connection& connection = connections_[event->peer];
            connection.peer = event->peer;
            connection.address = transport_.address(event->peer);
            connection.connectedAt = now;
            connection.nextEpoch = options_.firstEpoch;
        } else if (found != connections_.end()) {
            onEvent(found->second, *event, now);
        }
    }
    if (admission_.isClosed()) transport_.flush(now);
}

void Host::onEvent(Connection& connection, const TransportEvent& event, Time now) {
    if (event.kind == TransportEvent::Kind::Disconnected) {
        // Anyone on the path can forge this, so only a sealed Farewell gives a seat up.
        if (!connection.isAdmitted()) connections_.erase(event.peer);
    } else if (event.kind == TransportEvent::Kind::Repeated) {
        ++totals_.repeatedPackets;
    } else if (connection.phase == Phase::Closing) {
        return;
    } else if (event.kind == TransportEvent::Kind::Forged) {
        onForged(connection, event.delivery, now);
    } else {
        onReceived(connection, event, now);
    }
}

void Host::onForged(Connection& connection, Delivery delivery, Time now) {
    if (delivery == Delivery::Reliable && connection.phase == Phase::Proving) {
        carryOut(admission_.judge(connection, nullptr, now), connection, now);
        return;
    }
    ++totals_.forgedPackets;
    // The client comes back over a new connection, to the same seat.
    if (delivery == Delivery::Reliable) transport_.drop(connection.peer);
}

void Host::onReceived(Connection& connection, const TransportEvent& event, Time now) {
    bool isAccepted = connection.packets.admit(event.delivery);
    if (isAccepted && event.delivery == Delivery::Datagram) {
        isAccepted = onDatagram(connection, event.bytes, now);
    } else if (isAccepted) {
        const std::optional<Message> message = decodeMessage(event.bytes);
        isAccepted = message && onMessage(connection, *message, now);
    }

    if (isAccepted) {
        connection.lastHeardAt = now;
        return;
    }
    ++totals_.refusedPackets;
    if (!connection.packets.forgive(now)) close(connection, {"Too many bad packets."}, now);
}

bool Host::onDatagram(Connection& connection, std::span<const std::uint8_t> bytes, Time now) {
    const Sequence nextSequence = connection.feed ? connection.feed->deliveries().nextSequence() : 0;
    if (!readInputPacket(bytes, match().tick(), nextSequence, packet_)) return false;
    if (!connection.feed) return true;
    if (!connection.feed->acknowledge(packet_, matchClock_.at(now))) return false;
    if (connection.feed->repairTracks(packet_)) ++totals_.desyncs;
    connection.inputs.accept(packet_, match().tick(), matchClock_.at(now));
    return true;
}

bool Host::onMessage(Connection& connection, const Message& message, Time now) {
    if (const auto* hello = std::get_if<Hello>(&message);
        hello != nullptr && connection.phase == Phase::Greeting) {
        carryOut(admission_.greet(connection, *hello, options_.firstSequence, now), connection, now);
        return true;
    }
    if (const auto* join = std::get_if<Join>(&message);
        join != nullptr && connection.phase == Phase::Proving) {
        carryOut(admission_.judge(connection, join, now), connection, now);
        if (connection.phase == Phase::Claiming)
            carryOut(admission_.seat(connection, options_.maxPlayers, now), connection, now);
        return true;
    }
    if (std::holds_alternative<Farewell>(message)) {
        if (connection.isAdmitted()) note(connection, "left");
        noteLeaving(connection, now);
        leaveMatch(connection);
        connection.enter(Phase::Closing, now);
        return true;
    }
    if (!connection.isAdmitted()) return false;
    if (const auto* ready = std::get_if<Ready>(&message)) return onReady(connection, *ready, now);
    if (const auto* say = std::get_if<Say>(&message)) return onSay(connection, *say, now);
    if (const auto* wish = std::get_if<Wish>(&message)) return onWish(connection, *wish, now);
    if (const auto* request = std::get_if<MapRequest>(&message)) {
        connection.download.request(*request, *stage_->venue);
        return true;
    }
    const auto* report = std::get_if<DesyncReport>(&message);
    if (report != nullptr && connection.feed && connection.feed->repair(report->epoch, report->id))
        ++totals_.desyncs;
    return report != nullptr;
}

void Host::carryOut(const Admission::Verdict& verdict, Connection& connection, Time now) {
    if (const auto* dismissal = std::get_if<Dismissal>(&verdict)) close(connection, *dismissal, now);
    if (const auto* grant = std::get_if<Admission::Granted>(&verdict)) welcome(connection, *grant, now);
}

void Host::welcome(Connection& connection, const Admission::Granted& grant, Time now) {
    connection.isSpectator = connection.join.isSpectator;
    connection.lastHeardAt = now;
    if (grant.isBack) ++totals_.returns;
    if (grant.predecessor != 0) {
        takeOver(connection, connections_.at(grant.predecessor), now);
    } else {
        ++totals_.joins;
        if (!grant.isBack && admittedCount() == 0) beginEvening(now);
        connection.name = freeName(connection.join.name, connections_, match().roster());
        note(connection, grant.isBack ? "joined again" : "joined");
        announcer_.sayInPassing(connection.name + (connection.isSpectator ? " is watching." : " joined."),
                                now);
    }
    announcer_.send(connection, Welcome{options_.name, static_cast<std::uint32_t>(toMs(options_.timeout)),
                                        connection.token});
    sendSetup(connection, now);
}

/// The first to come to an empty server inherits nothing from those who left.
void Host::beginEvening(Time now) {
    director_.forgetWins();
    if (wasFlown_ && options_.match.hasLobby && !match().standing().isLobby)
        startNextMatch(now, stage_->venue);
}

void Host::takeOver(Connection& connection, Connection& predecessor, Time now) {
    connection.name = predecessor.name;
    connection.connectedAt = predecessor.connectedAt;
    connection.flyingSince = predecessor.flyingSince;
    connection.chat = predecessor.chat;
    connection.guest = predecessor.guest;
    connection.formerRecord = predecessor.formerRecord;
    if (!connection.isSpectator) connection.slot = std::exchange(predecessor.slot, noSlot);
    leaveMatch(predecessor);
    note(connection, fmt::format("is back, and was #{}", predecessor.peer));
    if (connection.join.isRedial) {
        const PeerId old = predecessor.peer;
        transport_.drop(old);
        connections_.erase(old);
    } else {
        sendOff(predecessor, {seatTakenReason}, now);
    }
}

bool Host::onSay(Connection& connection, const Say& say, Time now) {
    // Where all are on one side, a line for the team is for everyone. Where there are none, it is for nobody.
    const Sides sides = match().standing().sides();
    const Say line{say.text, say.isForTeam && (connection.isSpectator || sides != Sides::AllBlue)};
    const Team team = teamOf(connection);
    if (line.isForTeam && team == Team::None && !connection.isSpectator) return true;
    if (const auto text = announcer_.relay(connection, team, line, now))
        note(connection, (line.isForTeam ? "says to the team: " : "says: ") + *text);
    return true;
}

bool Host::onWish(Connection& connection, const Wish& wish, Time now) {
    Guest& guest = connection.guest;
    const std::optional<std::string> refusal = refusalOf(wish, connection, match(), options_, now);
    if (refusal && guest.refusals.isLeft(now)) {
        guest.refusals.spend(now);
        announcer_.send(connection, ChatLine{.text = *refusal});
    }
    if (refusal) return true;
    if (wish.team) movePlayer(connection.peer, *wish.team);
    if (wish.isReady && match().standing().isLobby) guest.isReady = *wish.isReady;
    if (wish.vote.map) guest.vote.map = wish.vote.map;
    if (wish.vote.mode) guest.vote.mode = wish.vote.mode;
    announcer_.refreshRoster();
    return true;
}

void Host::movePlayer(PeerId peer, Team team) {
    Connection& player = connections_.at(peer);
    player.guest.team = team;
    player.guest.isTeamChosen = true;
    match().movePlayer(player.slot, team);
}

Team Host::teamOf(const Connection& connection) const {
    const Sides sides = match().standing().sides();
    if (connection.isSpectator || sides == Sides::None) return Team::None;
    return sides == Sides::Two ? connection.guest.team : Team::Blue;
}

MatchPhase Host::phase() const {
    if (matchClock_.isPaused()) return MatchPhase::Paused;
    if (match().standing().isOver) return MatchPhase::Over;
    return match().standing().isLobby ? MatchPhase::Lobby : MatchPhase::Playing;
}

bool Host::onReady(Connection& connection, const Ready& ready, Time now) {
    // It may have crossed the next Setup on the way.
    if (ready.setupSerial != stage_->setup.serial) return true;
    if (connection.phase != Phase::Downloading) return false;
    if (!connection.isSpectator && connection.slot == noSlot) {
        PlayerRecord record = connection.formerRecord.value_or(PlayerRecord{});
        record.name = connection.name;
        const auto fixed = options_.fixedTeams.find(record.name);
        record.team = fixed != options_.fixedTeams.end() ? fixed->second : connection.guest.team;
        connection.flyingSince = now;
        wasFlown_ = true;
        connection.slot = match().restorePlayer(std::move(record)).value_or(noSlot);
        if (connection.slot == noSlot) {
            close(connection, {fmt::format("The server is full ({} players and bots).", maxShips)}, now);
            return true;
        }
        if (match().standing().sides() == Sides::Two)
            connection.guest.team =
                std::ranges::find(match().roster(), connection.slot, &PlayerRecord::slot)->team;
    }
    connection.enter(Phase::Playing, now);
    connection.formerRecord.reset();
    connection.inputs = {};
    const FeedOptions feed{options_.scheme,      options_.rateKbit,    connection.slot,
                           stage_->setup.serial, connection.nextEpoch, options_.sending};
    connection.feed = std::make_unique<ClientFeed>(feed, stage_->journal, transport_, connection.peer);
    announcer_.introduce(connection);
    return true;
}

void Host::sendSetup(Connection& connection, Time now) {
    connection.enter(Phase::Downloading, now);
    connection.download.onMatchStarted(*stage_->venue);
    announcer_.send(connection, stage_->setup);
}

void Host::serveDownloads(Time now) {
    const Venue& venue = *stage_->venue;
    const auto count =
        static_cast<std::size_t>(std::ranges::count_if(connections_, [&venue](const auto& each) {
            return each.second.phase == Phase::Downloading && each.second.download.hasMoreOf(venue);
        }));
    const std::size_t shareBytes = downloadBytesPerMs * venue.arena->tickMs / std::max<std::size_t>(count, 1);
    for (auto& [peer, connection] : connections_) {
        if (connection.phase != Phase::Downloading) continue;
        connection.download.send(venue, transport_, peer, shareBytes, now);
        if (transport_.reliableBacklog(peer) > 0 || now - connection.lastKeptAliveAt < keepAliveInterval)
            continue;
        transport_.send(peer, Delivery::Datagram, {});
        connection.lastKeptAliveAt = now;
    }
}

void Host::tick(Time now) {
    enforceDeadlines(now);
    for (auto& [peer, connection] : connections_) connection.packets.onTick();
    director_.count();
    if (matchClock_.isPaused()) {
        keepPlayersWaiting(now);
    } else {
        step(now);
    }
    serveDownloads(now);
    announcer_.announce(match(), director_.rotation().next(), director_.evening(matchClock_.isPaused()));
    announcer_.announce(director_.ballot(), now);
    transport_.flush(now);
}

void Host::step(Time now) {
    if (std::optional<Director::Change> change = director_.advance(*stage_)) {
        if (change->mode != options_.match.mode) setMode_(change->mode);
        changeStage(now, std::move(change->venue), nextRules(), options_.match.hasLobby && !change->isStart);
    }
    for (auto& [peer, connection] : connections_) {
        if (connection.slot != noSlot)
            match().setInput(connection.slot, connection.inputs.take(match().tick() + 1));
    }
    match().step();
    stage_->journal.record();
    const Time matchTime = matchClock_.at(now);
    for (auto& [peer, connection] : connections_) {
        if (connection.phase == Phase::Playing)
            connection.feed->send(matchTime, connection.inputs.echo(matchTime));
    }
    announcer_.noteStep(match());
    if (director_.noteResult(match())) announcer_.refreshRoster();
    ++totals_.ticks;
    totals_.projectileTicks += match().projectiles().size();
}

void Host::keepPlayersWaiting(Time now) {
    for (auto& [peer, connection] : connections_) {
        if (connection.phase != Phase::Playing || now - connection.lastKeptAliveAt < keepAliveInterval)
            continue;
        // Not a datagram, whose number the feed would miss.
        announcer_.send(connection, Hearing{connection.isHeard});
        connection.lastKeptAliveAt = now;
    }
}

void Host::setPaused(Time now, bool isPaused) {
    matchClock_.setPaused(isPaused, now);
}

MatchRules Host::nextRules() const {
    MatchRules rules = options_.match;
    rules.seed = match().rules().seed + 1;
    return rules;
}

void Host::startNextMatch(Time now, std::shared_ptr<const Venue> venue) {
    changeMatch(now, std::move(venue), nextRules());
}

void Host::startPlaying(Time now) {
    changeStage(now, stage_->venue, nextRules(), false);
}

void Host::enforceDeadlines(Time now) {
    std::erase_if(connections_, [&](const auto& each) {
        const bool isOverdue = each.second.isOverdueToClose(now);
        if (isOverdue) transport_.drop(each.first);
        return isOverdue;
    });
    for (auto& [peer, connection] : connections_) {
        if (const auto reason =
                connection.reasonToClose(now, options_.timeout, transport_.reliableBacklog(peer)))
            close(connection, *reason, now);
        if (connection.phase == Phase::Claiming)
            carryOut(admission_.seat(connection, options_.maxPlayers, now), connection, now);
        const bool isHeard = now - connection.lastHeardAt <= linkPatience(connection.phase != Phase::Playing);
        if (connection.isAdmitted() && std::exchange(connection.isHeard, isHeard) != isHeard)
            announcer_.send(connection, Hearing{isHeard});
    }
}

void Host::shutDown(Time now, const Dismissal& dismissal) {
    admission_.close(dismissal);
    for (auto& [peer, connection] : connections_) {
        // The rest are told once they are sealed.
        if (connection.isAdmitted() || connection.phase == Phase::Claiming) close(connection, dismissal, now);
    }
    transport_.flush(now);
}

Chores Host::takeUnfinishedChores() {
    director_.rotation().stop();
    return std::move(chores_);
}

void Host::changeMatch(Time now, std::shared_ptr<const Venue> venue, const MatchRules& rules) {
    changeStage(now, std::move(venue), rules, rules.hasLobby);
}

void Host::changeStage(Time now, std::shared_ptr<const Venue> venue, MatchRules rules, bool isLobby) {
    rules.isLobby = isLobby;
    // Ticks and ids run on, so that traces stay unambiguous.
    rules.firstTick = match().tick();
    rules.firstProjectileId = match().nextProjectileId();
    auto stage = std::make_unique<Stage>(std::move(venue), rules,
                                         static_cast<std::uint16_t>(stage_->setup.serial + 1));
    for (auto& [peer, connection] : connections_) {
        leaveMatch(connection);
        connection.formerRecord.reset();
    }
    chores_.discard(std::exchange(stage_, std::move(stage)));
    matchClock_.setPaused(false, now);
    wasFlown_ = false;
    director_.onMatchStarted(*stage_);
    admission_.vacated().onMatchStarted();
    announcer_.startMatch();
    if (log_)
        log_((match().standing().isLobby ? "a lobby on " : "a new match on ") + match().arena().mapName);
    for (auto& [peer, connection] : connections_) {
        if (connection.isAdmitted()) sendSetup(connection, now);
    }
}

void Host::setScheme(Scheme scheme) {
    options_.scheme = scheme;
    for (auto& [peer, connection] : connections_) {
        if (connection.feed) connection.feed->setScheme(scheme);
    }
}

void Host::setOptions(HostOptions options) {
    if (options.password != options_.password) admission_.setLock(lockOf(options));
    if (options.scheme != options_.scheme) setScheme(options.scheme);
    for (auto& [peer, connection] : connections_) {
        if (connection.feed && options.sending != options_.sending)
            connection.feed->setSending(options.sending);
    }
    if (options.match.bots != options_.match.bots) match().setBotCount(options.match.bots);
    if (options.match.scoreLimit != options_.match.scoreLimit ||
        options.match.timeLimitS != options_.match.timeLimitS)
        match().setLimits(options.match);
    director_.rotation().setMaps(options.rotation, *stage_);
    options_ = std::move(options);
}

void Host::kick(Time now, PeerId peer, const std::string& reason) {
    const auto found = connections_.find(peer);
    if (found != connections_.end() && found->second.phase != Phase::Closing)
        close(found->second, {reason}, now);
}

void Host::leaveMatch(Connection& connection) {
    if (connection.slot != noSlot) match().removePlayer(std::exchange(connection.slot, noSlot));
    if (connection.feed) connection.nextEpoch = connection.feed->epoch() + 1;
    connection.feed.reset();
}

void Host::close(Connection& connection, const Dismissal& dismissal, Time now) {
    note(connection,
         fmt::format("{}: {}", connection.isAdmitted() ? "dropped" : "refused", dismissal.reason));
    noteLeaving(connection, now);
    if (connection.isAdmitted()) {
        const auto record = std::ranges::find(match().roster(), connection.slot, &PlayerRecord::slot);
        admission_.vacated().add({connection.token, connection.address,
                                  record != match().roster().end() ? *record : connection.formerRecord,
                                  dismissal.invitesBack ? std::nullopt : std::optional{dismissal.reason},
                                  connection.guest});
    }
    leaveMatch(connection);
    sendOff(connection, dismissal, now);
}

void Host::sendOff(Connection& connection, const Dismissal& dismissal, Time now) {
    connection.enter(Phase::Closing, now);
    announcer_.send(connection,
                    dismissal.invitesBack ? Message{ComeBack{dismissal.reason}} : Farewell{dismissal.reason});
    transport_.disconnect(connection.peer);
}

void Host::noteLeaving(const Connection& connection, Time now) {
    if (connection.isAdmitted() && !admission_.isClosed())
        announcer_.sayInPassing(connection.name + " left.", now);
}

void Host::note(const Connection& connection, std::string_view what) const {
    if (!log_) return;
    // The id comes first, so that no name can pass for the start of another message.
    const std::string name =
        connection.name.empty() ? cleanText(connection.join.name, maxNameCharacters) : connection.name;
    log_(fmt::format("#{} {} ({}) {}", connection.peer, name.empty() ? "a client" : name, connection.address,
                     what));
}

}  // namespace seeker

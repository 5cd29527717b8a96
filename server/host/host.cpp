#include "server/host/host.hpp"

#include <fmt/format.h>

#include "shared/content/player_text.hpp"

namespace seeker {
namespace {

using Phase = Connection::Phase;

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

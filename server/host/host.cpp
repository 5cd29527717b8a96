#include "server/host/host.hpp"

#include <fmt/format.h>

#include "shared/content/player_text.hpp"

namespace seeker {
namespace {

using Phase = Connection::Phase;

/// So that a flood cannot keep receive() from returning.
constexpr int maxEventsPerReceive = 8192;

}  // namespace

Host::Host(HostOptions options, std::shared_ptr<const Arena> arena, Transport& transport, Log log)
    : options_(std::move(options)),
      transport_(transport),
      log_(std::move(log)),
      stage_(std::make_unique<Stage>(std::move(arena), options_.match, nullptr)) {
    admission_.setPassword(options_.password);
}

void Host::receive(Time now) {
    for (int count = 0; count < maxEventsPerReceive; ++count) {
        const std::optional<TransportEvent> event = transport_.poll(now);
        if (!event) break;
        const auto found = connections_.find(event->peer);
        if (event->kind == TransportEvent::Kind::Connected) {
            connections_[event->peer] = {.peer = event->peer,
                                         .address = transport_.address(event->peer),
                                         .connectedAt = now,
                                         .phaseSince = now,
                                         .lastHeardAt = now,
                                         .nextEpoch = options_.firstEpoch,
                                         .nextSequence = options_.firstSequence};
        } else if (found != connections_.end() && event->kind == TransportEvent::Kind::Received) {
            onReceived(found->second, *event, now);
        } else if (found != connections_.end()) {
            if (found->second.isAdmitted()) note(found->second, "left");
            noteLeaving(found->second, now);
            leaveMatch(found->second);
            connections_.erase(found);
        }
    }
    if (admission_.isClosed()) transport_.flush(now);
}

void Host::onReceived(Connection& connection, const TransportEvent& event, Time now) {
    if (connection.phase == Phase::Closing) return;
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
    if (!connection.packets.forgive(now)) close(connection, "Too many bad packets.", now);
}

bool Host::onDatagram(Connection& connection, std::span<const std::uint8_t> bytes, Time now) {
    const Sequence nextSequence = connection.feed ? connection.feed->deliveries().nextSequence() : 0;
    if (!readInputPacket(bytes, match().tick(), nextSequence, packet_)) return false;
    if (!connection.feed) return true;
    if (!connection.feed->acknowledge(packet_, now)) return false;
    connection.inputs.accept(packet_, match().tick(), now);
    return true;
}

bool Host::onMessage(Connection& connection, const Message& message, Time now) {
    if (const auto* hello = std::get_if<Hello>(&message)) return onHello(connection, *hello, now);
    if (const auto* ready = std::get_if<Ready>(&message)) return onReady(connection, *ready, now);
    if (const auto* answer = std::get_if<Answer>(&message)) return onAnswer(connection, *answer, now);
    if (const auto* say = std::get_if<Say>(&message)) return onSay(connection, *say, now);
    if (const auto* report = std::get_if<DesyncReport>(&message)) {
        if (connection.feed && connection.feed->repair(report->epoch, report->id)) ++totals_.desyncs;
        return connection.isAdmitted();
    }
    return false;
}

bool Host::onHello(Connection& connection, const Hello& hello, Time now) {
    if (connection.phase != Phase::Greeting) return false;
    connection.name = cleanText(hello.name, maxNameCharacters);
    if (connection.name.empty()) connection.name = "Pilot";
    connection.isSpectator = hello.isSpectator;
    carryOut(admission_.judge(hello, requestOf(connection, now)), connection, now);
    return true;
}

bool Host::onAnswer(Connection& connection, const Answer& answer, Time now) {
    if (connection.phase != Phase::Proving) return false;
    carryOut(admission_.judge(connection.challenge, answer, requestOf(connection, now)), connection, now);
    return true;
}

int Host::admittedCount() const {
    return static_cast<int>(
        std::ranges::count_if(connections_, [](const auto& each) { return each.second.isAdmitted(); }));
}

Admission::Request Host::requestOf(const Connection& connection, Time now) const {
    return {connection.address, now, admittedCount(), options_.maxPlayers};
}

void Host::carryOut(const Admission::Verdict& verdict, Connection& connection, Time now) {
    if (const auto* refusal = std::get_if<Farewell>(&verdict)) {
        close(connection, refusal->reason, now);
    } else if (const auto* challenge = std::get_if<Challenge>(&verdict)) {
        connection.enter(Phase::Proving, now);
        connection.challenge = *challenge;
        announcer_.send(connection, *challenge);
    } else {
        note(connection, "joined");
        announcer_.sayInPassing(connection.name + (connection.isSpectator ? " is watching." : " joined."),
                                now);
        announcer_.send(connection,
                        Welcome{options_.name, static_cast<std::uint32_t>(toMs(options_.timeout))});
        startDownload(connection, now);
    }
}

bool Host::onSay(Connection& connection, const Say& say, Time now) {
    if (!connection.isAdmitted()) return false;
    const Frame& frame = match().frame();
    const Team team = connection.slot < frame.size() ? frame[connection.slot].team : Team::None;
    if (const auto text = announcer_.relay(connection, team, say, now)) note(connection, "says: " + *text);
    return true;
}

bool Host::onReady(Connection& connection, const Ready& ready, Time now) {
    // It may have crossed the next Setup on the way.
    if (ready.setupSerial != stage_->setup.serial) return connection.isAdmitted();
    if (connection.phase != Phase::Downloading) return false;
    const std::optional<Slot> slot = connection.isSpectator ? noSlot : match().addPlayer(connection.name);
    if (!slot) {
        close(connection, fmt::format("The server is full ({} players and bots).", maxShips), now);
        return true;
    }
    connection.enter(Phase::Playing, now);
    connection.slot = *slot;
    connection.inputs = {};
    const FeedOptions feed{options_.scheme,      options_.rateKbit,    *slot,
                           stage_->setup.serial, connection.nextEpoch, connection.nextSequence};
    connection.feed = std::make_unique<ClientFeed>(feed, stage_->journal, transport_, connection.peer);
    announcer_.introduce(connection);
    return true;
}

void Host::startDownload(Connection& connection, Time now) {
    connection.enter(Phase::Downloading, now);
    connection.download = {};
    announcer_.send(connection, stage_->setup);
    connection.download.send(stage_->packedHeights, transport_, connection.peer, now);
}

void Host::tick(Time now) {
    enforceDeadlines(now);
    if (auto arena = rotation_.takeArenaIfDue(match(), stage_->arena, options_.intermission))
        startNextMatch(now, std::move(arena));
    for (auto& [peer, connection] : connections_) {
        connection.packets.onTick();
        if (connection.slot != noSlot) {
            match().setInput(connection.slot, connection.inputs.take(match().tick() + 1));
        }
    }
    match().step();
    stage_->journal.record();
    for (auto& [peer, connection] : connections_) {
        if (connection.phase == Phase::Playing) connection.feed->send(now, connection.inputs.echo(now));
        if (connection.phase == Phase::Downloading)
            connection.download.send(stage_->packedHeights, transport_, connection.peer, now);
    }
    announcer_.announce(match(), rotation_.next());
    transport_.flush(now);
    ++totals_.ticks;
    totals_.projectileTicks += match().projectiles().size();
}

void Host::startNextMatch(Time now, std::shared_ptr<const Arena> arena) {
    MatchRules rules = options_.match;
    rules.seed = match().rules().seed + 1;
    changeMatch(now, std::move(arena), rules);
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
    }
}

void Host::shutDown(Time now, const std::string& reason) {
    admission_.close(reason);
    for (auto& [peer, connection] : connections_) {
        if (connection.phase != Phase::Closing) close(connection, reason, now);
    }
    transport_.flush(now);
}

void Host::changeMatch(Time now, std::shared_ptr<const Arena> arena, const MatchRules& rules) {
    // Ticks and ids run on, so that traces stay unambiguous.
    MatchRules next = rules;
    next.firstTick = match().tick();
    next.firstProjectileId = match().nextProjectileId();
    auto stage = std::make_unique<Stage>(std::move(arena), next, stage_.get());
    for (auto& [peer, connection] : connections_) leaveMatch(connection);
    stage_ = std::move(stage);
    rotation_.onMatchStarted();
    announcer_.startMatch();
    if (log_) log_("a new match on " + stage_->arena->mapName);
    for (auto& [peer, connection] : connections_) {
        if (connection.isAdmitted()) startDownload(connection, now);
    }
}

void Host::setScheme(Scheme scheme) {
    options_.scheme = scheme;
    for (auto& [peer, connection] : connections_) {
        if (connection.feed) connection.feed->setScheme(scheme);
    }
}

void Host::setOptions(HostOptions options) {
    if (options.password != options_.password) admission_.setPassword(options.password);
    if (options.scheme != options_.scheme) setScheme(options.scheme);
    if (options.match.bots != options_.match.bots) match().setBotCount(options.match.bots);
    rotation_.setArenas(options.rotation, stage_->arena);
    options_ = std::move(options);
}

void Host::kick(Time now, PeerId peer, const std::string& reason) {
    const auto found = connections_.find(peer);
    if (found != connections_.end() && found->second.phase != Phase::Closing)
        close(found->second, reason, now);
}

void Host::leaveMatch(Connection& connection) {
    if (!connection.feed) return;
    if (connection.slot != noSlot) match().removePlayer(connection.slot);
    connection.slot = noSlot;
    connection.nextEpoch = connection.feed->epoch() + 1;
    connection.nextSequence = connection.feed->deliveries().nextSequence();
    connection.feed.reset();
}

void Host::close(Connection& connection, const std::string& reason, Time now) {
    note(connection, fmt::format("{}: {}", connection.isAdmitted() ? "dropped" : "refused", reason));
    noteLeaving(connection, now);
    leaveMatch(connection);
    connection.enter(Phase::Closing, now);
    announcer_.send(connection, Farewell{reason});
    transport_.disconnect(connection.peer);
}

void Host::noteLeaving(const Connection& connection, Time now) {
    if (connection.isAdmitted() && !admission_.isClosed())
        announcer_.sayInPassing(connection.name + " left.", now);
}

void Host::note(const Connection& connection, std::string_view what) const {
    if (!log_) return;
    // The id comes first, so that no name can pass for the start of another message.
    log_(fmt::format("#{} {} ({}) {}", connection.peer,
                     connection.name.empty() ? "a client" : connection.name, connection.address, what));
}

}  // namespace seeker

#include "server/host/host.hpp"

#include <fmt/format.h>

#include "shared/content/player_text.hpp"
#include "shared/protocol/map_packing.hpp"

namespace seeker {
namespace {

using Phase = Connection::Phase;
using namespace std::chrono_literals;

constexpr Time greetingDeadline = 10s;
constexpr Time downloadDeadline = 10min;
constexpr Time closingDeadline = 3s;
/// A client sends about one packet a tick; the store covers the burst that follows a stall.
constexpr int packetCreditPerTick = 4;
constexpr int maxPacketCredit = 256;
/// The part of it that datagrams may not use.
constexpr int reliableCredit = 64;
/// So that a flood cannot keep receive() from returning.
constexpr int maxEventsPerReceive = 8192;
constexpr std::size_t maxReliableBacklogBytes = std::size_t{2} * 1024 * 1024;

}  // namespace

Host::Host(HostOptions options, std::shared_ptr<const Arena> arena, Transport& transport, Log log)
    : options_(std::move(options)),
      transport_(transport),
      log_(std::move(log)),
      stage_(std::make_unique<Stage>(std::move(arena), options_.match, nullptr)) {
    passwords_.setPassword(options_.password);
    if (!options_.rotation.empty() && options_.rotation[0] == stage_->arena) rotationIndex_ = 1;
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
                                         .packetCredit = maxPacketCredit,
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
    if (shutDownReason_) transport_.flush(now);
}

void Host::onReceived(Connection& connection, const TransportEvent& event, Time now) {
    if (connection.phase == Phase::Closing) return;
    // The transport has acknowledged a reliable message already, so one that is ignored is lost for good.
    bool isAccepted = connection.packetCredit > (event.delivery == Delivery::Datagram ? reliableCredit : 0);
    if (isAccepted) --connection.packetCredit;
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
    if (!connection.refusals.isLeft(now)) close(connection, "Too many bad packets.", now);
    connection.refusals.spend(now);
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
    if (hello.version != protocolVersion) {
        close(connection,
              fmt::format(
                  "The server runs protocol version {} and this game version {}. Both need the same release.",
                  protocolVersion, hello.version),
              now);
    } else if (const auto refusal = doorkeeper_ ? doorkeeper_(connection.address) : std::nullopt) {
        close(connection, *refusal, now);
    } else if (passwords_.isLocked()) {
        connection.enter(Phase::Proving, now);
        connection.challenge = passwords_.challenge();
        announcer_.send(connection, connection.challenge);
    } else {
        admit(connection, now);
    }
    return true;
}

bool Host::onAnswer(Connection& connection, const Answer& answer, Time now) {
    if (connection.phase != Phase::Proving) return false;
    if (const auto refusal = passwords_.judge(connection.challenge, answer, connection.address, now)) {
        close(connection, *refusal, now);
    } else {
        admit(connection, now);
    }
    return true;
}

int Host::admittedCount() const {
    return static_cast<int>(
        std::ranges::count_if(connections_, [](const auto& each) { return each.second.isAdmitted(); }));
}

void Host::admit(Connection& connection, Time now) {
    if (shutDownReason_) {
        close(connection, *shutDownReason_, now);
    } else if (admittedCount() >= options_.maxPlayers) {
        close(connection, fmt::format("The server is full ({0} of {0} players).", options_.maxPlayers), now);
    } else if (joins_.wait(connection.address, now) > Time{}) {
        close(connection, "Too many joins from your address. Try again in a moment.", now);
    } else {
        joins_.spend(connection.address, now);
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
    const std::string text = cleanText(say.text, maxChatCharacters);
    if (text.empty()) return true;
    if (!connection.chat.isLeft(now)) {
        if (!std::exchange(connection.wasToldToSlowDown, true)) {
            announcer_.send(connection,
                            ChatLine{.text = "You are chatting too fast; that line was not sent."});
        }
        return true;
    }
    connection.chat.spend(now);
    connection.wasToldToSlowDown = false;
    note(connection, "says: " + text);
    const Frame& frame = match().frame();
    announcer_.say(
        {connection.name, connection.slot < frame.size() ? frame[connection.slot].team : Team::None, text});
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
    connection.sentMapBytes = 0;
    connection.download = {};
    announcer_.send(connection, stage_->setup);
    continueDownload(connection, now);
}

void Host::continueDownload(Connection& connection, Time now) {
    const std::span<const std::uint8_t> packed = stage_->packedHeights;
    connection.download.update(connection.sentMapBytes, transport_.reliableBacklog(connection.peer), now);
    while (connection.sentMapBytes < packed.size() &&
           transport_.reliableBacklog(connection.peer) < connection.download.windowBytes()) {
        const auto rest = packed.subspan(connection.sentMapBytes);
        const auto piece = rest.first(std::min(mapPieceBytes, rest.size()));
        announcer_.send(connection, MapPiece{{piece.begin(), piece.end()}});
        connection.sentMapBytes += piece.size();
    }
}

void Host::tick(Time now) {
    enforceDeadlines(now);
    rotateWhenOver(now);
    for (auto& [peer, connection] : connections_) {
        connection.packetCredit = std::min(connection.packetCredit + packetCreditPerTick, maxPacketCredit);
        if (connection.slot != noSlot) {
            match().setInput(connection.slot, connection.inputs.take(match().tick() + 1));
        }
    }
    match().step();
    stage_->journal.record();
    for (auto& [peer, connection] : connections_) {
        if (connection.phase == Phase::Playing) connection.feed->send(now, connection.inputs.echo(now));
        if (connection.phase == Phase::Downloading) continueDownload(connection, now);
    }
    announcer_.announce(match(), nextMatch_);
    transport_.flush(now);
    ++totals_.ticks;
    totals_.projectileTicks += match().projectiles().size();
}

std::shared_ptr<const Arena> Host::nextArena() const {
    const auto& rotation = options_.rotation;
    return rotation.empty() ? stage_->arena : rotation[rotationIndex_ % rotation.size()];
}

void Host::rotateWhenOver(Time now) {
    if (!match().standing().isOver) return;
    if (!nextMatch_)
        nextMatch_ = {nextArena()->mapName,
                      match().tick() + options_.intermission / match().arena().tickLength()};
    if (match().tick() < nextMatch_->startTick) return;
    startNextMatch(now, nextArena());
    ++rotationIndex_;
}

void Host::startNextMatch(Time now, std::shared_ptr<const Arena> arena) {
    MatchRules rules = options_.match;
    rules.seed = match().rules().seed + 1;
    changeMatch(now, std::move(arena), rules);
}

void Host::enforceDeadlines(Time now) {
    std::erase_if(connections_, [&](const auto& each) {
        const bool isOverdue =
            each.second.phase == Phase::Closing && now - each.second.phaseSince > closingDeadline;
        if (isOverdue) transport_.drop(each.first);
        return isOverdue;
    });
    for (auto& [peer, connection] : connections_) {
        const Time inPhase = now - connection.phaseSince;
        if (connection.phase == Phase::Closing) continue;
        if (now - connection.lastHeardAt > options_.timeout) {
            close(
                connection,
                fmt::format("Timed out: the server heard nothing for {:g} s.", toMs(options_.timeout) / 1000),
                now);
        } else if ((!connection.isAdmitted() && inPhase > greetingDeadline) ||
                   (connection.phase == Phase::Downloading && inPhase > downloadDeadline)) {
            close(connection, "Timed out: joining took too long.", now);
        } else if (transport_.reliableBacklog(peer) > maxReliableBacklogBytes) {
            close(connection, "The connection is too slow to keep up.", now);
        }
    }
}

void Host::shutDown(Time now, const std::string& reason) {
    shutDownReason_ = reason;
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
    nextMatch_.reset();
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
    if (options.password != options_.password) passwords_.setPassword(options.password);
    if (options.scheme != options_.scheme) setScheme(options.scheme);
    if (options.match.bots != options_.match.bots) match().setBotCount(options.match.bots);
    const auto mapName = [](const auto& arena) { return arena->mapName; };
    if (!std::ranges::equal(options.rotation, options_.rotation, {}, mapName, mapName)) rotationIndex_ = 0;
    options_ = std::move(options);
    if (nextMatch_) nextMatch_->mapName = nextArena()->mapName;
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
    if (connection.isAdmitted() && !shutDownReason_) announcer_.sayInPassing(connection.name + " left.", now);
}

void Host::note(const Connection& connection, std::string_view what) const {
    if (!log_) return;
    // The id comes first, so that no name can pass for the start of another message.
    log_(fmt::format("#{} {} ({}) {}", connection.peer,
                     connection.name.empty() ? "a client" : connection.name, connection.address, what));
}

}  // namespace seeker

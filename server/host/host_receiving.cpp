// How the host answers what its peers send. host.cpp has the tick, and what it does of its own accord.
#include <fmt/format.h>

#include "server/host/host.hpp"
#include "server/host/player_names.hpp"
#include "server/host/wishes.hpp"
#include "shared/content/player_text.hpp"

namespace seeker {
namespace {

using Phase = Connection::Phase;

/// So that a flood cannot keep receive() from returning.
constexpr int maxEventsPerReceive = 8192;

}  // namespace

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

}  // namespace seeker

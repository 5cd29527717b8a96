#include "client/lab/measure/client_meter.hpp"

#include <cmath>

namespace seeker {
namespace {

constexpr auto reliableKind = static_cast<std::size_t>(ByteKind::Reliable);

double toHundredths(double value) {
    return std::round(value * 100) / 100;
}

}  // namespace

ClientMeter::ClientMeter(VirtualMatch& match, const VirtualClient& client)
    : match_(match),
      client_(client),
      offered_(match.network().offered(client.peer)),
      stats_(client.session->stats()),
      sent_(bytesSent()) {}

void ClientMeter::onStep() {
    const Replica* replica = client_.session->replica();
    if (replica == nullptr || !replica->isLive() || replica->isStarved())
        frozenMs_ += toMs(VirtualMatch::step);
    tally_.measuredMs += toMs(VirtualMatch::step);
}

TickSample ClientMeter::onTick() {
    const Traffic offered = match_.network().offered(client_.peer);
    const NetStats stats = client_.session->stats();
    const Match& world = match_.host().match();
    TickSample sample{.tick = world.tick(),
                      .at = match_.now(),
                      .alive = world.projectiles().size(),
                      .downBytes = offered.bytesSent - offered_.bytesSent,
                      .upBytes = offered.bytesReceived - offered_.bytesReceived,
                      .corrections = stats.corrections - stats_.corrections,
                      .desyncs = stats.desyncs - stats_.desyncs,
                      .frozenMs = std::exchange(frozenMs_, 0),
                      .inputDelayMs = inputDelayMs()};
    splitBytes(sample);
    sampleShips();

    ++tally_.ticks;
    tally_.downBytes += static_cast<double>(sample.downBytes);
    tally_.upBytes += static_cast<double>(sample.upBytes);
    tally_.deliveredBytes += static_cast<double>(stats.bytesDown - stats_.bytesDown);
    for (std::size_t kind = 0; kind < byteKindNames.size(); ++kind)
        tally_.bytesByKind[kind] += sample.bytesByKind[kind];
    tally_.frozenMs += sample.frozenMs;
    tally_.corrections += static_cast<double>(sample.corrections);
    tally_.desyncs += static_cast<double>(sample.desyncs);
    tally_.resyncs += static_cast<double>(stats.epochs - stats_.epochs);
    if (sample.inputDelayMs) {
        tally_.inputDelayMs.add(toHundredths(*sample.inputDelayMs));
    } else {
        ++tally_.missedInputs;
    }
    offered_ = offered;
    stats_ = stats;
    return sample;
}

Tally ClientMeter::tally() const {
    Tally tally = tally_;
    client_.meter.addTo(tally);
    return tally;
}

const Connection* ClientMeter::playing() const {
    const auto& connections = match_.host().connections();
    const auto found = connections.find(client_.peer);
    return found != connections.end() && found->second.feed ? &found->second : nullptr;
}

ByteBreakdown ClientMeter::bytesSent() const {
    return playing() != nullptr ? playing()->feed->bytesSent() : ByteBreakdown{};
}

std::optional<double> ClientMeter::inputDelayMs() const {
    const Match& world = match_.host().match();
    const Replica* replica = client_.session->replica();
    const std::optional<double> inputTime = replica != nullptr ? replica->inputTime() : std::nullopt;
    if (!inputTime || playing() == nullptr || !playing()->inputs.has(world.tick())) return std::nullopt;
    return (*inputTime - match_.serverTime()) * world.arena().tickMs;
}

void ClientMeter::splitBytes(TickSample& sample) {
    const ByteBreakdown sent = bytesSent();
    // Each new match has a new feed, which counts from nothing.
    if (sent.totalBits() < sent_.totalBits()) sent_ = {};
    auto rest = static_cast<double>(sample.downBytes);
    for (std::size_t index = 0; index < byteKindNames.size(); ++index) {
        const auto kind = static_cast<ByteKind>(index);
        sample.bytesByKind[index] = sent.bytes(kind) - sent_.bytes(kind);
        rest -= sample.bytesByKind[index];
    }
    // What the feed did not send is the reliable channel's, with its headers, repeats and acks.
    sample.bytesByKind[reliableKind] += rest;
    sent_ = sent;
}

void ClientMeter::sampleShips() {
    const Scene& scene =
        client_.hasWindow ? client_.session->lastScene()
                          : client_.session->buildScene({.wantsProjectiles = false, .takesEffects = false});
    const Frame& truth = match_.host().match().frame();
    for (const SceneBody& drawn : scene.bodies) {
        if (drawn.kind != BodyKind::Ship || drawn.slot == scene.ownSlot) continue;
        if (const Body* body = findBody(truth, {drawn.slot, drawn.life}))
            tally_.shipErrorM.add(toHundredths(distance(drawn.position, body->position())));
    }
}

}  // namespace seeker

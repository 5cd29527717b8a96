#include "client/feed/downlink.hpp"

#include "shared/net/transport.hpp"

namespace seeker {

bool Downlink::onSync(const Sync& sync) {
    const bool isNewEpoch = !epoch_ || static_cast<std::int16_t>(sync.epoch - *epoch_) > 0;
    // While the confirmation is on its way, later Syncs keep the counters current.
    const bool isRefresh = sync.epoch == epoch_ && !newestTickAt_ && sync.tick > newest_.tick;
    if (!isNewEpoch && !isRefresh) return false;
    epoch_ = sync.epoch;
    newest_ = {sync.epoch, sync.nextSequence - 1, sync.tick};
    newestTickAt_.reset();
    acks_.clear();
    const SchemeRow& scheme = rowOf(sync.scheme);
    readList_ = scheme.readList;
    scheme_ = scheme.makeReceiver();
    replica_.start({sync.tick, sync.ownSlot, scheme.facts.flight});
    stats_.scheme = sync.scheme;
    if (isNewEpoch) ++stats_.epochs;
    return isNewEpoch;
}

const Update* Downlink::onUpdate(std::span<const std::uint8_t> datagram, Time now) {
    // A straggler from before a change of scheme cannot be read to its end, and is no fault.
    if (!readUpdate(datagram, newest_, readList_, update_) &&
        (!update_.endsInCodedGuide || isOfThisEpoch())) {
        ++stats_.refusedPackets;
        return nullptr;
    }
    stats_.breakdown += update_.breakdown;
    stats_.breakdown.addBits(ByteKind::Headers, datagramOverheadBytes * 8);
    if (!isWanted()) return nullptr;
    if (namesUnknownWeapon()) {
        ++stats_.refusedPackets;
        return nullptr;
    }
    if (!scheme_->decode(update_) || !acks_.add(update_.header.sequence)) return nullptr;

    countLoss();
    if (update_.header.tick > newest_.tick || !newestTickAt_) {
        newest_.tick = update_.header.tick;
        newestTickAt_ = now;
    }
    deliver();
    return &update_;
}

bool Downlink::isOfThisEpoch() const {
    return epoch_ && update_.header.epoch == lowBits(*epoch_, epochBits);
}

bool Downlink::isWanted() const {
    const Tick tick = update_.header.tick;
    return isOfThisEpoch() && newest_.tick - tick <= Horizons{replica_.arena().tickMs}.latestUpdate &&
           replica_.hasRoomFor(tick);
}

bool Downlink::namesUnknownWeapon() const {
    const std::size_t count = replica_.arena().rules.size();
    return std::ranges::any_of(update_.launches,
                               [&](const NumberedLaunch& each) { return each.launch.weapon >= count; }) ||
           std::ranges::any_of(update_.projectiles, [&](const ProjectileUpdate& each) {
               return each.launch.weapon >= count || each.state.weapon >= count;
           });
}

void Downlink::countLoss() {
    const Sequence sequence = update_.header.sequence;
    ++stats_.updatesReceived;
    if (sequence > newest_.sequence) {
        stats_.updatesLost += static_cast<std::uint64_t>(sequence - newest_.sequence - 1);
        newest_.sequence = sequence;
    } else if (stats_.updatesLost > 0) {
        --stats_.updatesLost;
    }
}

void Downlink::deliver() {
    scheme_->accept(update_, replica_.arena().tickMs, newest_.tick);
    FeedParcel parcel{update_.header.tick, update_.tracks, update_.launches, update_.projectiles};
    if (update_.hasReport) {
        parcel.checks = update_.report.checks;
        parcel.status = update_.report.status;
    }
    replica_.take(parcel);
}

void Downlink::fill(InputPacket& packet, Time now) {
    packet.epoch = epoch_;
    packet.trackTick = replica_.tracks().completeTick();
    packet.echo.reset();
    if (newestTickAt_) {
        const double heldMs = toMs(now - *newestTickAt_);
        if (heldMs < 0xFFFF) packet.echo = {newest_.tick, static_cast<std::uint16_t>(std::lround(heldMs))};
    }
    acks_.report(packet.acks);
}

}  // namespace seeker

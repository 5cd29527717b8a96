#include "client/replica/downlink.hpp"

#include "shared/net/transport.hpp"

namespace seeker {

namespace {

/// Each takes half a kilobyte, and `delta` would need 350 Mbit/s for this many.
constexpr std::size_t maxSampledProjectiles = 500'000;

}  // namespace

Downlink::Downlink(const Arena& arena, TrackStore& tracks, ProjectileReplay& replay, NetStats& stats)
    : arena_(arena), tracks_(tracks), replay_(replay), stats_(stats) {}

bool Downlink::onSync(const Sync& sync) {
    const bool isNewEpoch = !epoch_ || static_cast<std::int16_t>(sync.epoch - *epoch_) > 0;
    // While the confirmation is on its way, later Syncs keep the counters current.
    const bool isRefresh = sync.epoch == epoch_ && !newestTickAt_ && sync.tick > newest_.tick;
    if (!isNewEpoch && !isRefresh) return false;
    epoch_ = sync.epoch;
    newest_ = {sync.epoch, sync.nextSequence - 1, sync.tick};
    newestTickAt_.reset();
    acks_.clear();
    samples_.clear();
    tracks_.clear();
    replay_.restart(sync.tick, sync.scheme);
    stats_.scheme = sync.scheme;
    if (isNewEpoch) ++stats_.epochs;
    return isNewEpoch;
}

const Update* Downlink::onUpdate(std::span<const std::uint8_t> datagram, Time now) {
    if (!readUpdate(datagram, newest_, update_)) {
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
    if (!resolveResiduals() || !acks_.add(update_.header.sequence)) return nullptr;

    countLoss();
    if (update_.header.tick > newest_.tick || !newestTickAt_) {
        newest_.tick = update_.header.tick;
        newestTickAt_ = now;
    }
    deliver();
    return &update_;
}

bool Downlink::isWanted() const {
    const UpdateHeader& header = update_.header;
    return epoch_ && header.epoch == lowBits(*epoch_, epochBits) &&
           newest_.tick - header.tick <= Horizons{arena_.tickMs}.latestUpdate &&
           replay_.hasRoomFor(header.tick);
}

bool Downlink::namesUnknownWeapon() const {
    const std::size_t count = arena_.rules.size();
    return std::ranges::any_of(update_.launches,
                               [&](const NumberedLaunch& each) { return each.launch.weapon >= count; }) ||
           std::ranges::any_of(update_.projectiles, [&](const ProjectileUpdate& each) {
               return each.launch.weapon >= count || each.state.weapon >= count;
           });
}

bool Downlink::resolveResiduals() {
    for (ProjectileUpdate& entry : update_.projectiles) {
        if (!entry.hasState() || entry.form != StateForm::Residual) continue;
        const std::optional<GridPoint> position = samples_.decode(entry.id, update_.header.tick, entry.delta);
        if (!position || samples_.size() >= maxSampledProjectiles) return false;
        entry.delta = {.residual = *position};
    }
    return true;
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
    const Tick tick = update_.header.tick;
    for (const TrackPiece& piece : update_.tracks) tracks_.add(piece);
    for (const NumberedLaunch& launch : update_.launches) replay_.add(launch);
    for (const ProjectileUpdate& entry : update_.projectiles) {
        if (entry.mask & dirty::launch) replay_.add(NumberedLaunch{entry.id, entry.launch});
        if (entry.hasState()) {
            StateNews news{tick, entry.form, (entry.mask & dirty::bounce) != 0, entry.state};
            if (entry.form == StateForm::Residual) {
                news.state.position = fromGrid(entry.delta.residual);
                news.state.velocity = samples_.store(entry.id, tick, entry.delta.residual) *
                                      (1000.F / static_cast<float>(arena_.tickMs));
            }
            replay_.add(news);
        }
        if (entry.mask & dirty::explosion) replay_.add(NumberedExplosion{entry.id, entry.explosion});
    }
    if (update_.hasReport) {
        for (const Check& check : update_.report.checks) replay_.add(tick, check);
    }
    if (newest_.tick - samplesSweptAt_ >= keptSamples) {
        samples_.forgetStale(newest_.tick);
        samplesSweptAt_ = newest_.tick;
    }
}

void Downlink::fill(InputPacket& packet, Time now) {
    packet.epoch = epoch_;
    packet.trackTick = tracks_.completeTick();
    packet.echo.reset();
    if (newestTickAt_) {
        const double heldMs = toMs(now - *newestTickAt_);
        if (heldMs < 0xFFFF) packet.echo = {newest_.tick, static_cast<std::uint16_t>(std::lround(heldMs))};
    }
    acks_.report(packet.acks);
}

}  // namespace seeker

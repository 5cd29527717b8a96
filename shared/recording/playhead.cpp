#include "shared/recording/playhead.hpp"

namespace seeker {

Playhead::Playhead(const Recording& recording)
    : recording_(recording),
      arena_(*recording.arena()),
      stream_(recording.open()),
      records_(recording.recordsIn(*stream_)),
      projectiles_(arena_) {}

bool Playhead::step() {
    bool isMended = false;
    while (records_.next()) {
        if (records_.kind() == RecordReader::Kind::Repeat) {
            isMended = takeRepeatedKey() || isMended;
            continue;
        }
        const bool isJump = records_.kind() == RecordReader::Kind::Jump;
        hasJumped_ = isJump || isMended;
        isJump ? load(records_.record(), records_.tick()) : apply(records_.record(), records_.tick());
        return isPlaced_ = true;
    }
    return false;
}

void Playhead::seek(Tick tick) {
    const std::vector<KeyFrame>& keys = recording_.survey().keys.items();
    if (keys.empty()) return;
    auto key = std::ranges::upper_bound(keys, tick, {}, &KeyFrame::tick);
    if (key != keys.begin()) --key;
    const Tick beforeLaunches = key->tick - key->reachTicks;
    while (key != keys.begin() && key->reachTicks > 0 && key->tick > beforeLaunches) --key;

    if (!isPlaced_ || moment_.tick > tick || moment_.tick < key->tick) {
        records_.moveTo(key->offset);
        step();
    }
    while (moment_.tick < tick && step()) continue;
}

void Playhead::seekBack(Tick tick) {
    seek(tick);
    const std::vector<KeyFrame>& keys = recording_.survey().keys.items();
    const auto after = std::ranges::upper_bound(keys, tick, {}, &KeyFrame::tick);
    if (moment_.tick <= tick || after == keys.begin()) return;
    Tick recorded = std::prev(after)->tick;
    for (records_.moveTo(std::prev(after)->offset); records_.next() && records_.tick() <= tick;)
        recorded = records_.tick();
    isPlaced_ = false;
    seek(recorded);
}

void Playhead::coast() {
    TickRecord nothing;
    nothing.bodies.resize(moment_.frame.size());
    apply(nothing, moment_.tick + 1);
    isPlaced_ = false;
}

TickView Playhead::view() const {
    return {arena_,  moment_.tick,   moment_.frame,    moment_.controls, projectiles_,
            events_, moment_.roster, moment_.standing, moment_.props};
}

bool Playhead::takeRepeatedKey() {
    if (!partialSince_) return false;
    const TickRecord& key = records_.record();
    if (key.reachTicks == 0) {
        load(key, records_.tick());
    } else if (records_.tick() - key.reachTicks >= *partialSince_) {
        partialSince_.reset();
    }
    return key.reachTicks == 0;
}

void Playhead::load(const TickRecord& key, Tick tick) {
    moment_ = {};
    projectiles_.clear();
    checkedTick_ = tick;
    partialSince_ = key.reachTicks > 0 ? std::optional{tick} : std::nullopt;
    apply(key, tick);
}

void Playhead::apply(const TickRecord& record, Tick tick) {
    moment_.apply(record, tick, arena_.tickMs);
    events_.clear(moment_.nextId - static_cast<ProjectileId>(record.launches.size()));
    projectiles_.step(moment_.frame, events_.expiries);
    projectiles_.bounceOffGround(events_.bounces);
    endFlights(record);
    launch(record);
    redirect(record);

    for (const TickRecord::Damage& damage : record.hits)
        events_.hits.emplace_back(damage.hit).id = moment_.nextId - damage.idsBack;
    events_.kills = record.kills;
    events_.feats = record.feats;
    verify(record);
}

void Playhead::verify(const TickRecord& record) {
    const Tick tick = moment_.tick;
    doubtedTicks_ = std::max<Tick>(record.doubtedTicks, partialSince_ ? 1 : 0);
    if (partialSince_ || !record.check) return;
    const Tick uncheckedTicks = tick - std::exchange(checkedTick_, tick);
    if (record.check == checkOf(moment_.frame, projectiles_)) return;
    doubtedTicks_ = std::max(doubtedTicks_, uncheckedTicks);
    partialSince_ = tick;
    firstDifference_ = std::min(tick, firstDifference_.value_or(tick));
}

void Playhead::endFlights(const TickRecord& record) {
    for (const TickRecord::End& end : record.ends) {
        const float share = static_cast<float>(end.share) / TickRecord::End::shareSteps;
        if (const auto explosion =
                explode(projectiles_, moment_.nextId - end.idsBack, end.impact, end.victim, share))
            events_.explosions.push_back(*explosion);
    }
}

void Playhead::launch(const TickRecord& record) {
    ProjectileId id = events_.firstLaunchId;
    for (Launch launch : record.launches) {
        if (projectiles_.size() >= maxLiveProjectiles) return;
        launch.tick = moment_.tick;
        const Projectile projectile =
            launchProjectile(id++, launch, arena_.rules[launch.weapon], moment_.frame);
        projectiles_.put(projectile, projectile.position);
        events_.launches.push_back(launch);
    }
}

void Playhead::redirect(const TickRecord& record) {
    for (const TickRecord::Lure& lure : record.lures) {
        const ProjectileId id = moment_.nextId - lure.idsBack;
        if (projectiles_.retarget(id, {lure.target, moment_.frame[lure.target].life}))
            events_.retargets.push_back(id);
    }
    for (const TickRecord::State& state : record.states) {
        Projectile projectile = state.projectile;
        projectile.id = moment_.nextId - state.idsBack;
        if (projectiles_.size() >= maxLiveProjectiles && !projectiles_.locate(projectile.id)) continue;
        projectiles_.correct(projectile);
        if (state.isBounce) events_.bounces.push_back(projectile.id);
        (state.isBounce ? events_.bodyBounces : events_.corrections).push_back(projectile.id);
    }
}

}  // namespace seeker

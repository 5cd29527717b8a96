#include "client/replica/projectile_replay.hpp"

namespace seeker {
namespace {

constexpr std::size_t maxEffects = 4096;
/// More than the server's limit, since a launch can come before the explosion that made room for it.
constexpr std::size_t maxHeldProjectiles = 2 * maxLiveProjectiles;

template <class Value, class IsOld>
void eraseIf(IdMap<Value>& map, const IsOld& isOld) {
    for (auto entry = map.begin(); entry != map.end();) {
        entry = isOld(entry->second) ? map.erase(entry) : std::next(entry);
    }
}

}  // namespace

ProjectileReplay::ProjectileReplay(const Arena& arena, const TrackStore& tracks)
    : arena_(arena),
      tracks_(tracks),
      keptTicks_(Horizons{arena.tickMs}.kept),
      pool_(arena),
      waiting_(keptTicks_) {}

void ProjectileReplay::restart(Tick tick, ClientFlight flight) {
    flight_ = flight;
    hasStarted_ = false;
    tick_ = tick - 1;
    pool_.clear();
    for (TickNews& news : waiting_) news.clear();
    waitingCount_ = 0;
    stateTicks_.clear();
    tombstones_.clear();
    orphans_.clear();
    failedChecks_.clear();
}

bool ProjectileReplay::hasRoomFor(Tick tick) const {
    return (hasStarted_ || tick > tick_) && tick < tick_ + keptTicks_ && heldCount() < 2 * maxLiveProjectiles;
}

std::size_t ProjectileReplay::heldCount() const {
    return waitingCount_ + stateTicks_.size() + tombstones_.size() + orphans_.size();
}

template <class News>
bool ProjectileReplay::defer(Tick tick, std::vector<News> TickNews::*list, const News& news) {
    if (tick <= tick_) return false;
    if (waiting_[tick].size() == 0 && !spareNews_.empty()) {
        waiting_[tick] = std::move(spareNews_.back());
        spareNews_.pop_back();
    }
    (waiting_[tick].*list).push_back(news);
    ++waitingCount_;
    return true;
}

void ProjectileReplay::add(const NumberedLaunch& launch) {
    if (!defer(launch.launch.tick, &TickNews::launches, launch)) apply(launch);
}

void ProjectileReplay::add(const StateNews& news) {
    if (defer(news.tick, &TickNews::states, news)) return;
    apply(news);
    ++revisionCount_;
}

void ProjectileReplay::add(const NumberedLure& news) {
    if (!defer(news.lure.tick, &TickNews::lures, news)) apply(news);
}

void ProjectileReplay::add(const NumberedExplosion& news) {
    if (!defer(news.explosion.tick, &TickNews::explosions, news)) apply(news);
}

void ProjectileReplay::add(Tick tick, const Check& check) {
    // A check for a tick that has passed has nothing to be held against.
    defer(tick, &TickNews::checks, check);
}

void ProjectileReplay::advanceTo(Tick tick) {
    const std::optional<Tick> complete = tracks_.completeTick();
    if (!complete) return;
    if (!hasStarted_) {
        hasStarted_ = true;
        while (tick_ < tracks_.firstTick()) applyWaiting(++tick_);
    }
    while (tick_ < std::min(tick, *complete)) {
        const Frame* frame = tracks_.find(tick_ + 1);
        if (frame == nullptr) return;
        expired_.clear();
        pool_.step(steeringFrame(*frame), expired_);
        if (!stateTicks_.empty()) {
            for (const ProjectileId id : expired_) stateTicks_.erase(id);
        }
        if (flight_ == ClientFlight::Replays) findGroundBounces();
        applyWaiting(++tick_);
        if (tick_ % (keptTicks_ / 4) == 0) forgetOldRecords();
    }
}

const Frame& ProjectileReplay::steeringFrame(const Frame& frame) const {
    static const Frame noTargets;
    return flight_ == ClientFlight::Replays ? frame : noTargets;
}

void ProjectileReplay::findGroundBounces() {
    bounced_.clear();
    pool_.bounceOffGround(bounced_);
    for (const ProjectileId id : bounced_) {
        if (const std::optional<Projectile> projectile = pool_.find(id))
            emit(SceneEffect::Kind::Bounce, *projectile, projectile->position);
    }
}

void ProjectileReplay::applyWaiting(Tick tick) {
    TickNews& news = waiting_[tick];
    for (const NumberedLaunch& launch : news.launches) apply(launch);
    for (const StateNews& state : news.states) apply(state);
    for (const NumberedLure& lure : news.lures) apply(lure);
    for (const NumberedExplosion& explosion : news.explosions) apply(explosion);
    for (const Check& check : news.checks) apply(check);
    if (news.size() == 0) return;
    waitingCount_ -= news.size();
    news.clear();
    spareNews_.push_back(std::exchange(news, {}));
}

std::optional<Projectile> ProjectileReplay::startOf(const NumberedLaunch& launch) const {
    const Launch& fields = launch.launch;
    const Frame* frame = tracks_.find(fields.tick);
    if (frame == nullptr || fields.weapon >= arena_.rules.size() || fields.shooter >= frame->size() ||
        (fields.target != noSlot && fields.target >= frame->size())) {
        return std::nullopt;
    }
    return launchProjectile(launch.id, fields, arena_.rules[fields.weapon], *frame);
}

void ProjectileReplay::apply(const NumberedLaunch& launch) {
    if (pool_.locate(launch.id) || tombstones_.contains(launch.id)) return;
    const std::optional<Projectile> projectile = startOf(launch);
    if (!projectile) return;
    emit(SceneEffect::Kind::Launch, *projectile, projectile->position);
    flyForward(*projectile, launch.launch.tick, projectile->position);
    adoptOrphan(launch.id);
}

void ProjectileReplay::apply(const StateNews& news) {
    const ProjectileId id = news.state.id;
    if (tombstones_.contains(id)) return;
    const auto place = pool_.locate(id);
    if (!place && news.form != StateForm::Whole) {
        StateNews& orphan = orphans_.try_emplace(id, news).first.value();
        if (news.tick > orphan.tick) orphan = news;
        return;
    }
    if (news.form == StateForm::Whole && news.state.weapon >= arena_.rules.size()) return;
    Tick& newestTick = stateTicks_.try_emplace(id, noTick).first.value();
    // A newer state overrules this one's, but the bounce still happened.
    if (news.isBounce && news.tick != newestTick)
        emit(SceneEffect::Kind::Bounce, place ? pool_.groups()[place->weapon][place->row] : news.state,
             news.state.position);
    if (news.tick <= newestTick) return;
    newestTick = news.tick;

    if (news.form != StateForm::Whole) {
        applyBrief(news, *place);
        return;
    }
    const auto previous =
        place ? std::optional{pool_.groups()[place->weapon].previous[place->row]} : std::nullopt;
    flyForward(news.state, news.tick, previous);
    adoptOrphan(id);
}

void ProjectileReplay::applyBrief(const StateNews& news, ProjectilePool::Place place) {
    const ProjectileGroup& group = pool_.groups()[place.weapon];
    Projectile projectile = group[place.row];
    const Tick lateTicks = tick_ - news.tick;
    if (lateTicks > projectile.ageTicks) return;
    projectile.ageTicks -= static_cast<std::int32_t>(lateTicks);
    projectile.position = news.state.position;
    // The fall since that tick is about to be flown again.
    projectile.velocity.z += static_cast<float>(lateTicks) * arena_.rules[place.weapon].gravityStepMps;
    if (!news.keepsVelocity) projectile.velocity = news.state.velocity;
    flyForward(projectile, news.tick, group.previous[place.row]);
}

void ProjectileReplay::apply(const NumberedLure& news) {
    const Frame* frame = tracks_.find(news.lure.tick);
    if (frame == nullptr || news.lure.flare >= frame->size()) return;
    pool_.retarget(news.id, {news.lure.flare, (*frame)[news.lure.flare].life});
}

std::optional<Projectile> ProjectileReplay::outcomeOf(const NumberedLure& news) const {
    const Frame* frame = tracks_.find(news.lure.tick);
    std::optional<Projectile> seeker = pool_.find(news.id);
    if (frame == nullptr || news.lure.flare >= frame->size() || !seeker) return std::nullopt;
    for (Tick tick = tick_ + 1; tick <= news.lure.tick; ++tick) {
        if (!stepTo(tick, *seeker)) return std::nullopt;
    }
    seeker->target = {news.lure.flare, (*frame)[news.lure.flare].life};
    return seeker;
}

void ProjectileReplay::apply(const NumberedExplosion& news) {
    const ExplosionNews& explosion = news.explosion;
    const bool isNew = tombstones_.insert_or_assign(news.id, tick_).second;
    const auto kind = explosion.impact == Impact::Dud ? SceneEffect::Kind::Dud : SceneEffect::Kind::Explosion;
    const Frame* frame = tracks_.find(explosion.tick);
    const Body* victim =
        frame != nullptr && explosion.victim < frame->size() ? &(*frame)[explosion.victim] : nullptr;
    if (const auto place = pool_.locate(news.id)) {
        const ProjectileGroup& group = pool_.groups()[place->weapon];
        // If the news is late the projectile has flown on, and is taken back along its last step.
        const auto lateTicks =
            static_cast<float>(std::min<Tick>(tick_ - explosion.tick, group.ageTicks[place->row]));
        const float share = static_cast<float>(explosion.share) / ExplosionNews::shareSteps - lateTicks;
        const Vec3 point = lerp(group.previous[place->row], group.position[place->row], share);
        emit(kind, group[place->row], lateTicks > 0 && victim != nullptr ? victim->position() : point,
             explosion.victim);
    } else if (isNew && victim != nullptr) {
        // Its Launch never came, but a hit must be seen.
        emit(kind, {}, victim->position(), explosion.victim);
    }
    forget(news.id);
}

void ProjectileReplay::apply(const Check& check) {
    ++checkCount_;
    const std::optional<Projectile> projectile = pool_.find(check.id);
    if (!projectile || checkHashOf(*projectile) != check.hash) failedChecks_.push_back(check.id);
}

bool ProjectileReplay::stepTo(Tick tick, Projectile& projectile) const {
    const FlightRules& rules = arena_.rules[projectile.weapon];
    const Frame* frame = tracks_.find(tick);
    const Vec3 from = projectile.position;
    if (frame == nullptr || !stepProjectile(projectile, rules, arena_.terrain, steeringFrame(*frame)))
        return false;
    if (flight_ == ClientFlight::Replays) bounceOffGround(projectile, from, rules, arena_.terrain);
    return true;
}

void ProjectileReplay::flyForward(Projectile projectile, Tick stateTick, std::optional<Vec3> previous) {
    const FlightRules& rules = arena_.rules[projectile.weapon];
    for (Tick tick = stateTick + 1; tick <= tick_; ++tick) {
        previous = projectile.position;
        if (!stepTo(tick, projectile)) {
            forget(projectile.id);
            return;
        }
    }
    if (pool_.size() >= maxHeldProjectiles && !pool_.locate(projectile.id)) return;
    pool_.put(projectile, previous.value_or(projectile.position - projectile.velocity * rules.dt));
}

void ProjectileReplay::adoptOrphan(ProjectileId id) {
    if (orphans_.empty()) return;
    const auto found = orphans_.find(id);
    if (found == orphans_.end()) return;
    const StateNews news = found->second;
    orphans_.erase(found);
    if (pool_.locate(id)) apply(news);
}

void ProjectileReplay::forget(ProjectileId id) {
    pool_.erase(id);
    stateTicks_.erase(id);
}

void ProjectileReplay::forgetOldRecords() {
    // Anything sent before an explosion has arrived, or is refused as too late, by half the kept ticks.
    const Tick oldest = tick_ - keptTicks_ / 2;
    eraseIf(tombstones_, [&](Tick tick) { return tick < oldest; });
    eraseIf(orphans_, [&](const StateNews& news) { return news.tick < oldest; });
}

void ProjectileReplay::emit(SceneEffect::Kind kind, const Projectile& projectile, Vec3 position,
                            Slot victim) {
    if (effects_.size() < maxEffects)
        effects_.push_back({kind, position, projectile.weapon, projectile.shooter, victim, projectile.id});
}

}  // namespace seeker

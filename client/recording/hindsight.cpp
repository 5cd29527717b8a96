#include "client/recording/hindsight.hpp"

namespace seeker {
namespace {

constexpr std::size_t keptRuns = 256;

bool isBefore(ProjectileId one, ProjectileId other) {
    return static_cast<std::int32_t>(one - other) < 0;
}

template <class Item>
void append(std::vector<Item>& items, const std::vector<Item>& more) {
    items.insert(items.end(), more.begin(), more.end());
}

}  // namespace

Hindsight::Hindsight(const Replica& replica)
    : replica_(replica), arena_(replica.arena()), tracks_(replica.tracks()), pool_(arena_) {
    const ProjectileReplay& replay = replica.replay();
    if (!replica.isLive()) return;
    tick_ = replay.tick();
    pool_ = replay.pool();
    startTick_ = tick() + 1;
    for (Tick later = startTick_; later < tick() + Horizons{arena_.tickMs}.kept; ++later) {
        if (replay.waitingNews(later).size() == 0) continue;
        std::erase_if((news_[later] = replay.waitingNews(later)).states,
                      [](const StateNews& news) { return news.form != StateForm::Whole; });
    }
    if (replay.flight() == ClientFlight::Replays) return;
    for (const FlightRules& rules : arena_.rules)
        doubtedUntil_ = std::max(doubtedUntil_, tick() + rules.lifetimeTicks);
}

void Hindsight::restart() {
    tick_.reset();
    doubtedUntil_ = noTick;
    pool_.clear();
    news_.clear();
    ended_.clear();
    runs_.clear();
}

void Hindsight::take(const FeedParcel& parcel) {
    for (const NumberedLaunch& launch : parcel.launches) news_[launch.launch.tick].launches.push_back(launch);
    for (const ProjectileUpdate& entry : parcel.projectiles) {
        if (entry.mask & dirty::launch) news_[entry.launch.tick].launches.push_back({entry.id, entry.launch});
        if (entry.mask & dirty::lure) news_[entry.lure.tick].lures.push_back({entry.id, entry.lure});
        if (entry.mask & dirty::explosion)
            news_[entry.explosion.tick].explosions.push_back({entry.id, entry.explosion});
        // Briefer Guides say less than a replay knows.
        if (entry.hasState() && entry.form == StateForm::Whole)
            news_[parcel.tick].states.push_back(
                {parcel.tick, entry.form, (entry.mask & dirty::bounce) != 0, entry.state});
    }
}

bool Hindsight::stepUpTo(Tick lastTick) {
    const Tick next = tick_ ? *tick_ + 1 : tracks_.firstTick();
    const Frame* frame = tracks_.find(next);
    if (next > lastTick || frame == nullptr) return false;
    if (!tick_) startTick_ = next;
    tick_ = next;
    doubtedSince_ = next <= doubtedUntil_ ? next : next + 1;

    events_.clear(events_.nextId());
    pool_.step(*frame, events_.expiries);
    pool_.bounceOffGround(events_.bounces);
    TickNews news = takeNewsUpTo(next);
    for (const NumberedLaunch& launch : news.launches) {
        if (launch.launch.tick < next) addLateLaunch(launch);
    }
    for (const NumberedExplosion& explosion : news.explosions) end(explosion);
    addLaunches(news.launches);
    for (const NumberedLure& each : news.lures) lure(each);
    for (const StateNews& state : news.states) correct(state);
    findLostLures();

    if (const Tick kept = Horizons{arena_.tickMs}.kept; next % kept == 0) {
        for (auto each = ended_.begin(); each != ended_.end();)
            each = next - each->second > kept ? ended_.erase(each) : std::next(each);
    }
    return true;
}

std::uint32_t Hindsight::doubtedTicks() const {
    return static_cast<std::uint32_t>(tick() + 1 - doubtedSince_);
}

TickNews Hindsight::takeNewsUpTo(Tick tick) {
    TickNews all;
    for (; !news_.empty() && news_.begin()->first <= tick; news_.erase(news_.begin())) {
        const TickNews& news = news_.begin()->second;
        append(all.launches, news.launches);
        append(all.states, news.states);
        append(all.lures, news.lures);
        append(all.explosions, news.explosions);
    }
    return all;
}

void Hindsight::addLateLaunch(const NumberedLaunch& launch) {
    if (isKnown(launch.id)) return;
    doubtSince(launch.launch.tick);
    const std::optional<Projectile> start = startOf(launch);
    const std::optional<Projectile> projectile =
        start ? flown(*start, launch.launch.tick, tick()) : std::nullopt;
    if (!projectile || pool_.size() >= maxLiveProjectiles) return;
    pool_.correct(*projectile);
    events_.corrections.push_back(launch.id);
}

void Hindsight::end(const NumberedExplosion& news) {
    const ExplosionNews& told = news.explosion;
    if (!ended_.try_emplace(news.id, tick()).second) return;
    const bool isAsReplayed = told.tick == tick() && wouldEndSo(news.id, told);
    const float share = static_cast<float>(told.share) / ExplosionNews::shareSteps;
    if (const std::optional<Explosion> explosion = explode(pool_, news.id, told.impact, told.victim, share)) {
        events_.explosions.push_back(*explosion);
        if (!isAsReplayed) doubtSince(told.tick < tick() ? told.tick : tick() - explosion->ageTicks);
        return;
    }
    const auto earlier = std::ranges::find_if(runs_.rbegin(), runs_.rend(),
                                              [&news](Run run) { return isBefore(run.firstId, news.id); });
    doubtSince(earlier != runs_.rend() ? earlier->tick : startTick_);
}

void Hindsight::addLaunches(std::vector<NumberedLaunch>& launches) {
    std::ranges::sort(launches, {},
                      [this](const NumberedLaunch& each) { return each.id - events_.firstLaunchId; });
    for (const NumberedLaunch& launch : launches) {
        if (launch.launch.tick < tick() || isKnown(launch.id) || pool_.size() >= maxLiveProjectiles) continue;
        const std::optional<Projectile> projectile = startOf(launch);
        if (!projectile) continue;
        pool_.put(*projectile, projectile->position);
        if (events_.launches.empty()) runs_.push_back({tick(), events_.firstLaunchId = launch.id});
        if (launch.id == events_.nextId()) {
            events_.launches.push_back(launch.launch);
        } else {
            events_.corrections.push_back(launch.id);
        }
    }
    if (runs_.size() > keptRuns) runs_.pop_front();
}

void Hindsight::lure(const NumberedLure& news) {
    const Frame& frame = *tracks_.find(tick());
    const std::optional<Projectile> seeker = pool_.find(news.id);
    if (!seeker || news.lure.flare >= frame.size() || seeker->target.slot == news.lure.flare) return;
    pool_.retarget(news.id, {news.lure.flare, frame[news.lure.flare].life});
    events_.retargets.push_back(news.id);
    if (news.lure.tick < tick()) doubtSince(news.lure.tick);
}

/// For a lost lure the server sends the seeker's state, some ticks later. A lure now may explain that.
void Hindsight::findLostLures() {
    const Frame& frame = *tracks_.find(tick());
    for (const auto& [later, news] : news_) {
        for (const StateNews& told : news.states) {
            const Projectile& state = told.state;
            if (!arena_.rules[state.weapon].weapon.isHeatSeeking || findBody(frame, state.target) == nullptr)
                continue;
            std::optional<Projectile> seeker = pool_.find(state.id);
            if (!seeker || std::exchange(seeker->target, state.target) == state.target) continue;
            if (flown(*seeker, tick(), later) == state) lure({state.id, {tick(), state.target.slot}});
        }
    }
}

void Hindsight::correct(const StateNews& news) {
    const ProjectileId id = news.state.id;
    const std::optional<Projectile> replayed = pool_.find(id);
    // A late state may be from before a lure that is known.
    if (ended_.contains(id) || (replayed ? news.tick < tick() : pool_.size() >= maxLiveProjectiles)) return;
    const std::optional<Projectile> told = flown(news.state, news.tick, tick());
    if (told == replayed && told) return;
    const bool wasInPlace = replayed && told && (news.isBounce || replayed->position == told->position);
    if (!wasInPlace && (news.state.ageTicks > 0 || news.tick < tick()))
        doubtSince(news.tick - news.state.ageTicks);
    if (!told) return;
    pool_.correct(*told);
    (news.isBounce ? events_.bodyBounces : events_.corrections).push_back(id);
}

std::optional<Projectile> Hindsight::startOf(const NumberedLaunch& launch) const {
    return replica_.replay().startOf(launch);
}

std::optional<Projectile> Hindsight::flown(Projectile projectile, Tick from, Tick to) const {
    const FlightRules& rules = arena_.rules[projectile.weapon];
    for (Tick tick = from + 1; tick <= to; ++tick) {
        const Frame* frame = tracks_.find(tick);
        const Vec3 before = projectile.position;
        if (frame == nullptr || !stepProjectile(projectile, rules, arena_.terrain, *frame))
            return std::nullopt;
        bounceOffGround(projectile, before, rules, arena_.terrain);
    }
    return projectile;
}

/// News that was lost just before a flight's end is not sent again, and shows only in this.
bool Hindsight::wouldEndSo(ProjectileId id, const ExplosionNews& explosion) const {
    const std::optional<ProjectilePool::Place> place = pool_.locate(id);
    if (!place) return false;
    const ProjectileGroup& group = pool_.groups()[place->weapon];
    const Frame& frame = *tracks_.find(tick());
    const bool isOnBody = explosion.victim < frame.size();
    const Obstacle victim{explosion.victim, isOnBody ? frame[explosion.victim].position() : Vec3{}};
    const std::optional<Contact> contact =
        findContact(group[place->row], group.previous[place->row], arena_.rules[place->weapon],
                    arena_.terrain, {&victim, isOnBody ? 1U : 0U});
    return contact && contact->body == explosion.victim &&
           std::lround(contact->share * ExplosionNews::shareSteps) == explosion.share;
}

}  // namespace seeker

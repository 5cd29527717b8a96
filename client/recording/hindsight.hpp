#pragma once

#include <deque>
#include <map>

#include "client/replica/replica.hpp"
#include "shared/sim/events.hpp"

namespace seeker {

/// The projectiles of a feed, flown a while after the screen has shown them. By then most lost news has come
/// again, and takes effect at its own tick, so these flights are the server's under any scheme. Where news
/// comes later still, or never, it says how many ticks are in doubt.
class Hindsight {
public:
    /// The replica must outlive it. It takes over what that knows.
    explicit Hindsight(const Replica& replica);

    /// Forgets everything. The next step is to the first tick that the replica has tracks for.
    void restart();
    void take(const FeedParcel& parcel);
    /// Returns false, and does nothing, if the next tick is after `lastTick`, or has no tracks.
    bool stepUpTo(Tick lastTick);

    /// These are of the last step.
    [[nodiscard]] Tick tick() const { return tick_.value_or(noTick); }
    [[nodiscard]] bool hasJustStarted() const { return tick_ == startTick_; }
    [[nodiscard]] const ProjectilePool& projectiles() const { return pool_; }
    /// Of projectiles alone.
    [[nodiscard]] const TickEvents& events() const { return events_; }
    /// So many ticks, ending with this one, may have been otherwise on the server.
    [[nodiscard]] std::uint32_t doubtedTicks() const;

private:
    struct Run {
        Tick tick = 0;
        ProjectileId firstId = 0;
    };

    [[nodiscard]] TickNews takeNewsUpTo(Tick tick);
    void addLateLaunch(const NumberedLaunch& launch);
    void end(const NumberedExplosion& news);
    void addLaunches(std::vector<NumberedLaunch>& launches);
    void lure(const NumberedLure& news);
    void findLostLures();
    void correct(const StateNews& news);

    [[nodiscard]] std::optional<Projectile> startOf(const NumberedLaunch& launch) const;
    /// Empty if it expires on the way, or tracks are missing.
    [[nodiscard]] std::optional<Projectile> flown(Projectile projectile, Tick from, Tick to) const;
    [[nodiscard]] bool wouldEndSo(ProjectileId id, const ExplosionNews& explosion) const;
    [[nodiscard]] bool isKnown(ProjectileId id) const { return pool_.locate(id) || ended_.contains(id); }
    void doubtSince(Tick tick) { doubtedSince_ = std::min(doubtedSince_, std::max(tick, startTick_)); }

    const Replica& replica_;
    const Arena& arena_;
    const TrackStore& tracks_;
    std::optional<Tick> tick_;
    Tick startTick_ = noTick;
    ProjectilePool pool_;
    TickEvents events_;
    std::map<Tick, TickNews> news_;
    /// When each ended, for as long as its news may be repeated.
    IdMap<Tick> ended_;
    /// The latest launches. Ids rise by one, so they tell how old a projectile is that was never seen.
    std::deque<Run> runs_;
    Tick doubtedSince_ = 0;
    /// Projectiles that were taken over from the replica may fly until then.
    Tick doubtedUntil_ = noTick;
};

}  // namespace seeker

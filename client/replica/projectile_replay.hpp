#pragma once

#include "client/replica/news.hpp"
#include "client/replica/scene.hpp"
#include "client/replica/track_store.hpp"
#include "shared/schemes/scheme_table.hpp"
#include "shared/sim/projectile_pool.hpp"

namespace seeker {

/// The client's projectiles. It flies them with the server's own rules along the server's own tracks.
/// News for a later tick waits; late news is flown forward from its tick. Nothing rolls back.
class ProjectileReplay {
public:
    /// Both must outlive it.
    ProjectileReplay(const Arena& arena, const TrackStore& tracks);

    /// Forgets everything. News from `tick` on is kept until there are tracks to start from.
    void restart(Tick tick, ClientFlight flight);
    /// Whether news of that tick can be held until its time.
    [[nodiscard]] bool hasRoomFor(Tick tick) const;
    /// A replayed flight cannot be taken back to a lure that it has passed.
    [[nodiscard]] bool isTooLate(const LureNews& lure) const {
        return flight_ == ClientFlight::Replays && lure.tick <= tick_;
    }

    void add(const NumberedLaunch& launch);
    void add(const StateNews& news);
    void add(const NumberedLure& news);
    void add(const NumberedExplosion& news);
    void add(Tick tick, const Check& check);

    /// Steps to that tick, or as far as the tracks are complete.
    void advanceTo(Tick tick);

    /// Empty until the first frame has come.
    [[nodiscard]] std::optional<Tick> tick() const {
        return hasStarted_ ? std::optional{tick_} : std::nullopt;
    }
    [[nodiscard]] const ProjectilePool& pool() const { return pool_; }
    [[nodiscard]] ClientFlight flight() const { return flight_; }
    /// For a tick after tick() that hasRoomFor() accepts.
    [[nodiscard]] const TickNews& waitingNews(Tick tick) const { return waiting_[tick]; }
    /// Empty if the launch names what its frame or the arena lacks.
    [[nodiscard]] std::optional<Projectile> startOf(const NumberedLaunch& launch) const;
    /// The seeker as that waiting lure will leave it. Empty if there is none.
    [[nodiscard]] std::optional<Projectile> outcomeOf(const NumberedLure& news) const;

    /// These two fill until their owner empties them; effects only up to a limit.
    [[nodiscard]] std::vector<SceneEffect>& effects() { return effects_; }
    [[nodiscard]] std::vector<ProjectileId>& failedChecks() { return failedChecks_; }
    [[nodiscard]] std::uint64_t checkCount() const { return checkCount_; }
    /// Rises whenever late news moves a projectile.
    [[nodiscard]] std::uint64_t revisionCount() const { return revisionCount_; }
    /// All the records held besides the projectiles themselves.
    [[nodiscard]] std::size_t heldCount() const;

private:
    /// Files news that is not yet due, and returns whether it did.
    template <class News>
    bool defer(Tick tick, std::vector<News> TickNews::*list, const News& news);
    void findGroundBounces();
    void applyWaiting(Tick tick);
    void apply(const NumberedLaunch& launch);
    void apply(const StateNews& news);
    void apply(const NumberedLure& news);
    void apply(const NumberedExplosion& news);
    void apply(const Check& check);
    void applyBrief(const StateNews& news, ProjectilePool::Place place);

    /// One step to that tick, as the pool would make it. Returns false if that ends the flight.
    [[nodiscard]] bool stepTo(Tick tick, Projectile& projectile) const;
    /// Flies a projectile from its state at `stateTick` to tick(), and puts it in the pool.
    void flyForward(Projectile projectile, Tick stateTick, std::optional<Vec3> previous);
    void adoptOrphan(ProjectileId id);
    void forget(ProjectileId id);
    void forgetOldRecords();
    [[nodiscard]] const Frame& steeringFrame(const Frame& frame) const;
    void emit(SceneEffect::Kind kind, const Projectile& projectile, Vec3 position, Slot victim = noSlot);

    const Arena& arena_;
    const TrackStore& tracks_;
    Tick keptTicks_;
    ClientFlight flight_ = ClientFlight::Replays;
    bool hasStarted_ = false;
    Tick tick_ = 0;
    ProjectilePool pool_;
    TickRing<TickNews> waiting_;
    std::size_t waitingCount_ = 0;
    /// Emptied lists. Only a few ticks wait at a time, so they share this memory.
    std::vector<TickNews> spareNews_;

    /// The tick of the newest state received, for projectiles that have had one.
    IdMap<Tick> stateTicks_;
    /// Projectiles that have exploded, which a late Launch or Guide must not revive.
    IdMap<Tick> tombstones_;
    /// The newest brief Guide of each projectile whose Launch has not come.
    IdMap<StateNews> orphans_;

    std::vector<ProjectileId> expired_;
    std::vector<ProjectileId> bounced_;
    std::vector<SceneEffect> effects_;
    std::vector<ProjectileId> failedChecks_;
    std::uint64_t checkCount_ = 0;
    std::uint64_t revisionCount_ = 0;
};

}  // namespace seeker

#pragma once

#include <map>

#include "shared/sim/broad_phase.hpp"
#include "shared/sim/projectile_pool.hpp"

namespace seeker {

/// A projectile that met something in its last step.
struct Touch {
    Projectile projectile;
    Vec3 from;
    Contact contact;
};

/// findContact() for a whole pool. The exact sweeps run only on what the broad phase cannot rule out,
/// and only against the bodies nearby.
class ContactFinder {
public:
    /// The arena must outlive it.
    explicit ContactFinder(const Arena& arena);
    /// For the other's arena with more weapons. They make do with its grids, so this is quick on any map.
    ContactFinder(const ContactFinder& other, const Arena& arena);

    /// Appends the touches, in the order of the pool's rows.
    void find(const ProjectilePool& pool, std::span<const Obstacle> obstacles, std::vector<Touch>& touches,
              StepPath path = StepPath::Vector);

private:
    void sweep(const ProjectileGroup& group, std::size_t row, const Ceilings& ceilings,
               std::span<const Obstacle> obstacles, std::vector<Touch>& touches);

    const Arena& arena_;
    /// By WeaponId: the longest step east or north that it usually makes. Longer ones are swept in full.
    std::vector<float> reachesM_;
    /// By reach.
    std::map<float, Ceilings> ceilings_;
    BodyGrid bodies_;
    std::vector<std::int32_t> suspects_;
    std::vector<Obstacle> nearby_;
};

}  // namespace seeker

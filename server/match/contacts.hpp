#pragma once

#include <vector>

#include "server/match/world.hpp"

namespace seeker {

/// An explosion that can hurt, with what clients are not told: who fired it.
struct Blast {
    Explosion explosion;
    Slot shooter = noSlot;
};

/// Collides the projectiles with the ground and the bodies. Only the server does this.
class Contacts {
public:
    /// The world must outlive this.
    explicit Contacts(World& world) : world_(world) {}

    /// Bounces or ends each projectile that touched something in the step it has just made, and reports it.
    void resolve();
    /// Those of the last resolve().
    [[nodiscard]] const std::vector<Blast>& blasts() const { return blasts_; }

private:
    struct Touch {
        Projectile projectile;
        Vec3 from;
        Contact contact;
    };

    void gatherObstacles();
    void findTouches(const ProjectileGroup& group);
    void apply(Touch touch);

    World& world_;
    std::vector<Obstacle> obstacles_;
    std::vector<Touch> touches_;
    std::vector<Blast> blasts_;
};

}  // namespace seeker

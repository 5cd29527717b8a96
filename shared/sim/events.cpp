#include "shared/sim/events.hpp"

#include "shared/sim/projectile_pool.hpp"

namespace seeker {

std::optional<Explosion> explode(ProjectilePool& pool, ProjectileId id, Impact impact, Slot victim,
                                 float share) {
    const std::optional<ProjectilePool::Place> place = pool.locate(id);
    if (!place) return std::nullopt;
    const ProjectileGroup& group = pool.groups()[place->weapon];
    const Vec3 point = lerp(group.previous[place->row], group.position[place->row], share);
    const Explosion explosion{id, place->weapon, impact, victim, share, point, group.ageTicks[place->row]};
    pool.erase(id);
    return explosion;
}

}  // namespace seeker

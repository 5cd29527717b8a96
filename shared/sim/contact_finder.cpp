#include "shared/sim/contact_finder.hpp"

#include <utility>

#include "shared/sim/kernels.hpp"

namespace seeker {
namespace {

/// Few enough that the sweeps find their rows still in the cache, where the screening left them.
constexpr std::size_t batchRows = 1024;

/// Rounded up in doublings, so that weapons share their grids.
float reachOf(const FlightRules& rules) {
    constexpr float fastestShipMps = 120;
    const Weapon& weapon = rules.weapon;
    float speedMps = weapon.muzzleVelocity + weapon.velInheritFactor * fastestShipMps;
    // Steering and bounces can turn the speed of a fall sideways.
    if (weapon.isBallistic)
        speedMps += std::abs(rules.gravityStepMps) * static_cast<float>(std::min(rules.lifetimeTicks, 256));
    float reachM = 7.8F;
    while (reachM < speedMps * rules.dt) reachM *= 2;
    return reachM;
}

}  // namespace

ContactFinder::ContactFinder(const Arena& arena) : arena_(arena) {
    for (const FlightRules& rules : arena.rules) {
        reachesM_.push_back(reachOf(rules));
        ceilings_.try_emplace(reachesM_.back(), arena.terrain, reachesM_.back());
    }
}

ContactFinder::ContactFinder(const ContactFinder& other, const Arena& arena)
    : arena_(arena), ceilings_(other.ceilings_) {
    for (const FlightRules& rules : arena.rules) {
        const auto fitting = ceilings_.lower_bound(reachOf(rules));
        reachesM_.push_back(fitting != ceilings_.end() ? fitting->first : ceilings_.rbegin()->first);
    }
}

void ContactFinder::find(const ProjectilePool& pool, std::span<const Obstacle> obstacles,
                         std::vector<Touch>& touches, StepPath path) {
    std::optional<float> gridReachM;
    for (const ProjectileGroup& group : pool.groups()) {
        if (group.size() == 0) continue;
        const float reachM = reachesM_[group.weapon];
        if (std::exchange(gridReachM, reachM) != reachM) bodies_.assign(obstacles, reachM);
        const Ceilings& ceilings = ceilings_.at(reachM);

        for (std::size_t first = 0; first < group.size(); first += batchRows) {
            const std::size_t end = std::min(first + batchRows, group.size());
            suspects_.clear();
            const std::size_t screened = path == StepPath::Vector
                                             ? screenRows(group, first, end, ceilings, bodies_, suspects_)
                                             : first;
            for (const std::int32_t row : suspects_) sweep(group, row, ceilings, obstacles, touches);
            for (std::size_t row = screened; row < end; ++row)
                sweep(group, row, ceilings, obstacles, touches);
        }
    }
}

void ContactFinder::sweep(const ProjectileGroup& group, std::size_t row, const Ceilings& ceilings,
                          std::span<const Obstacle> obstacles, std::vector<Touch>& touches) {
    const Vec3 from = group.previous[row];
    const Vec3 to = group.position[row];
    const float reachM = std::min(ceilings.reachM, bodies_.reachM);
    if (std::abs(to.x - from.x) <= reachM && std::abs(to.y - from.y) <= reachM) {
        const float west = std::min(from.x, to.x);
        const float south = std::min(from.y, to.y);
        nearby_.clear();
        for (auto link = bodies_.at(west, south); link != BodyGrid::none; link = bodies_.links[link].next) {
            const Obstacle& obstacle = bodies_.links[link].obstacle;
            if (sweepSphere(from, to, obstacle.centre)) nearby_.push_back(obstacle);
        }
        const bool isAboveGround = ceilings.at(west, south) < std::min(from.z, to.z);
        if (nearby_.empty() && (isAboveGround || !arena_.terrain.firstContact(from, to))) return;
        obstacles = nearby_;
    }
    const Projectile projectile = group[row];
    if (const auto contact =
            findContact(projectile, from, arena_.rules[group.weapon], arena_.terrain, obstacles)) {
        touches.push_back({projectile, from, *contact});
    }
}

}  // namespace seeker

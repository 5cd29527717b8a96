#include "shared/sim/projectile_pool.hpp"

#include <cassert>

#include "shared/sim/collision.hpp"
#include "shared/sim/kernels.hpp"

namespace seeker {
namespace {

constexpr int rowBits = 24;
static_assert(maxLiveProjectiles < (1U << rowBits));

std::uint32_t pack(WeaponId weapon, std::size_t row) {
    return std::uint32_t{weapon} << rowBits | static_cast<std::uint32_t>(row);
}

ProjectilePool::Place unpack(std::uint32_t place) {
    return {static_cast<WeaponId>(place >> rowBits), place & ((1U << rowBits) - 1)};
}

/// Visits every array that the group uses.
template <class Visit>
void forEachColumn(ProjectileGroup& group, Visit visit) {
    const auto visitAxes = [&visit](Vec3Columns& columns) {
        visit(columns.x);
        visit(columns.y);
        visit(columns.z);
    };
    visit(group.id);
    visit(group.shooter);
    visit(group.target);
    visit(group.ageTicks);
    visitAxes(group.position);
    visitAxes(group.previous);
    visitAxes(group.velocity);
    if (!group.isHeatSeeking) return;
    visitAxes(group.wanted);
    visit(group.lockAgeTicks);
}

/// Writes the fields that a step changes.
void storeMotion(ProjectileGroup& group, std::size_t row, const Projectile& projectile) {
    group.ageTicks[row] = projectile.ageTicks;
    group.position.set(row, projectile.position);

    group.velocity.set(row, projectile.velocity);
    if (!group.isHeatSeeking) return;
    group.wanted.set(row, projectile.wanted);
    group.lockAgeTicks[row] = projectile.lockAgeTicks;
}

}  // namespace

Projectile ProjectileGroup::operator[](std::size_t row) const {
    return {
        .id = id[row],
        .weapon = weapon,
        .shooter = shooter[row],
        .target = target[row],
        .ageTicks = ageTicks[row],
        .position = position[row],
        .velocity = velocity[row],
        .wanted = isHeatSeeking ? wanted[row] : Vec3{},
        .lockAgeTicks = isHeatSeeking ? lockAgeTicks[row] : 0,
    };
}

ProjectilePool::ProjectilePool(const Arena& arena) : arena_(&arena), groups_(arena.rules.size()) {
    for (std::size_t weapon = 0; weapon < groups_.size(); ++weapon) {
        groups_[weapon].weapon = static_cast<WeaponId>(weapon);
        groups_[weapon].isHeatSeeking = arena.rules[weapon].weapon.isHeatSeeking;
    }
}

void ProjectilePool::put(const Projectile& projectile, Vec3 previous) {
    assert(projectile.weapon < groups_.size());
    ProjectileGroup& group = groups_[projectile.weapon];
    const std::optional<Place> place = locate(projectile.id);
    const bool hasRow = place && place->weapon == projectile.weapon;
    const std::size_t row = hasRow ? place->row : group.size();
    if (!hasRow) {
        if (place) erase(projectile.id);
        forEachColumn(group, [](auto& column) { column.emplace_back(); });
        places_.set(projectile.id, pack(projectile.weapon, row));
    }
    group.id[row] = projectile.id;
    group.shooter[row] = projectile.shooter;
    group.target[row] = projectile.target;
    group.previous.set(row, previous);
    storeMotion(group, row, projectile);
}

void ProjectilePool::correct(const Projectile& projectile) {
    const std::optional<Place> place = locate(projectile.id);
    const float stepS = projectile.ageTicks == 0 ? 0 : arena_->rules[projectile.weapon].dt;
    put(projectile, place ? groups_[place->weapon].previous[place->row]
                          : projectile.position - projectile.velocity * stepS);
}

bool ProjectilePool::retarget(ProjectileId id, Target target) {
    const std::optional<Place> place = locate(id);
    if (place) groups_[place->weapon].target[place->row] = target;
    return place.has_value();
}

bool ProjectilePool::erase(ProjectileId id) {
    const std::optional<Place> place = locate(id);
    if (!place) return false;
    ProjectileGroup& group = groups_[place->weapon];
    // The last row fills the gap.
    places_.set(group.id.back(), pack(place->weapon, place->row));
    places_.erase(id);
    forEachColumn(group, [row = place->row](auto& column) {
        column[row] = column.back();
        column.pop_back();
    });
    return true;
}

void ProjectilePool::clear() {
    for (ProjectileGroup& group : groups_) forEachColumn(group, [](auto& column) { column.clear(); });
    places_.clear();
}

std::optional<ProjectilePool::Place> ProjectilePool::locate(ProjectileId id) const {
    const std::uint32_t place = places_.find(id);
    if (place == IdIndex::absent) return std::nullopt;
    return unpack(place);
}

std::optional<Projectile> ProjectilePool::find(ProjectileId id) const {
    const std::optional<Place> place = locate(id);
    if (!place) return std::nullopt;
    return groups_[place->weapon][place->row];
}

void ProjectilePool::step(const Frame& frame, std::vector<ProjectileId>& expired, StepPath path) {
    const std::size_t firstExpired = expired.size();
    TargetTable targets;
    targets.assign(frame);
    for (ProjectileGroup& group : groups_) {
        const FlightRules& rules = arena_->rules[group.weapon];
        // Where the last step ended this one begins, with nothing copied.
        std::swap(group.position, group.previous);
        std::size_t row =
            path == StepPath::Vector ? stepRows(group, rules, arena_->terrain, targets, expired) : 0;
        for (; row < group.size(); ++row) {
            Projectile projectile = group[row];
            projectile.position = group.previous[row];
            if (stepProjectile(projectile, rules, arena_->terrain, frame)) {
                storeMotion(group, row, projectile);
            } else {
                expired.push_back(projectile.id);
            }
        }
    }
    for (const ProjectileId id : std::span{expired}.subspan(firstExpired)) erase(id);
}

void ProjectilePool::bounceOffGround(std::vector<ProjectileId>& bounced) {
    for (ProjectileGroup& group : groups_) {
        const FlightRules& rules = arena_->rules[group.weapon];
        if (!rules.bouncesAt(1)) continue;
        for (std::size_t row = 0; row < group.size(); ++row) {
            const Vec3 from = group.previous[row];
            if (!rules.bouncesAt(group.ageTicks[row]) ||
                !arena_->terrain.firstContact(from, group.position[row]))
                continue;
            Projectile projectile = group[row];
            if (!seeker::bounceOffGround(projectile, from, rules, arena_->terrain)) continue;
            storeMotion(group, row, projectile);
            bounced.push_back(projectile.id);
        }
    }
}

}  // namespace seeker

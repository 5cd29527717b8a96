#pragma once

#include <optional>
#include <span>
#include <vector>

#include "shared/sim/arena.hpp"
#include "shared/sim/id_index.hpp"

namespace seeker {

struct Vec3Columns {
    std::vector<float> x;
    std::vector<float> y;
    std::vector<float> z;

    [[nodiscard]] Vec3 operator[](std::size_t row) const { return {x[row], y[row], z[row]}; }
    void set(std::size_t row, Vec3 value) {
        x[row] = value.x;
        y[row] = value.y;
        z[row] = value.z;
    }
};

/// The projectiles of one weapon, as an array per field, so that one rule runs down many rows.
struct ProjectileGroup {
    WeaponId weapon = 0;
    bool isHeatSeeking = false;
    std::vector<ProjectileId> id;
    std::vector<Slot> shooter;
    std::vector<Target> target;
    std::vector<std::int32_t> ageTicks;
    Vec3Columns position;
    /// Where the last step began: the start of the swept segment, and of interpolation.
    Vec3Columns previous;
    Vec3Columns velocity;
    /// These two stay empty unless the weapon seeks heat.
    Vec3Columns wanted;
    std::vector<std::int32_t> lockAgeTicks;

    [[nodiscard]] std::size_t size() const { return id.size(); }
    [[nodiscard]] Projectile operator[](std::size_t row) const;
};

/// Both give the same bits. The scalar one is the reference.
enum class StepPath : std::uint8_t { Vector, Scalar };

/// Every live projectile. Adding, finding and removing one take constant time; the last two reorder rows.
class ProjectilePool {
public:
    struct Place {
        WeaponId weapon = 0;
        std::uint32_t row = 0;
    };

    /// The arena must outlive the pool.
    explicit ProjectilePool(const Arena& arena);

    /// Adds the projectile, or replaces the one with its id.
    void put(const Projectile& projectile, Vec3 previous);
    /// The same for one whose last step is not known. That stays as it was, or else is guessed.
    void correct(const Projectile& projectile);
    /// These two return whether it was there.
    bool retarget(ProjectileId id, Target target);
    bool erase(ProjectileId id);
    void clear();

    [[nodiscard]] std::optional<Place> locate(ProjectileId id) const;
    [[nodiscard]] std::optional<Projectile> find(ProjectileId id) const;
    [[nodiscard]] std::size_t size() const { return places_.size(); }
    /// Indexed by WeaponId.
    [[nodiscard]] std::span<const ProjectileGroup> groups() const { return groups_; }

    /// stepProjectile() for all, toward the frame of the new tick. Those that expire are removed, and
    /// their ids appended to `expired`.
    void step(const Frame& frame, std::vector<ProjectileId>& expired, StepPath path = StepPath::Vector);
    /// After a step, for whoever replays flights and finds no other contacts. Appends those that bounce.
    void bounceOffGround(std::vector<ProjectileId>& bounced);

private:
    const Arena* arena_;
    std::vector<ProjectileGroup> groups_;
    /// The weapon in the top byte, the row below it.
    IdIndex places_;
};

}  // namespace seeker

// What happens in a match that clients cannot work out for themselves.
#pragma once

#include <string>
#include <vector>

#include "shared/sim/collision.hpp"
#include "shared/sim/props.hpp"

namespace seeker {

/// The end of a flight at a contact.
struct Explosion {
    ProjectileId id = 0;
    WeaponId weapon = 0;
    /// Never Bounce.
    Impact impact = Impact::Ground;
    /// The body that it touched, or noSlot.
    Slot victim = noSlot;
    /// How far along the tick's segment.
    float share = 0;
    Vec3 point;
    std::int32_t ageTicks = 0;
};

class ProjectilePool;

/// Ends a flight on another's word, that far along its last step. Empty if the pool does not hold it.
[[nodiscard]] std::optional<Explosion> explode(ProjectilePool& pool, ProjectileId id, Impact impact,
                                               Slot victim, float share);

/// A projectile has taken health from a body, by touch or by its blast.
struct Hit {
    ProjectileId id = 0;
    /// noSlot if the shooter has left.
    Slot shooter = noSlot;
    Slot victim = noSlot;
    WeaponId weapon = 0;
    std::uint8_t damage = 0;
};

struct Kill {
    /// noSlot if the shooter has left.
    Slot killer = noSlot;
    Slot victim = noSlot;
    WeaponId weapon = 0;
};

struct TickEvents {
    /// For the next tick. Each list keeps its memory.
    void clear(ProjectileId freeId) {
        firstLaunchId = freeId;
        const auto clearAll = [](auto&... lists) { (lists.clear(), ...); };
        clearAll(launches, bounces, bodyBounces, retargets, corrections, explosions, expiries, hits, kills,
                 feats);
    }
    /// What the next launch after these will take.
    [[nodiscard]] ProjectileId nextId() const {
        return firstLaunchId + static_cast<ProjectileId>(launches.size());
    }

    /// The launches take consecutive ids from this one.
    ProjectileId firstLaunchId = 0;
    std::vector<Launch> launches;
    std::vector<ProjectileId> bounces;
    /// Those of them that were off a body. A client that replays flights finds the rest by itself.
    std::vector<ProjectileId> bodyBounces;
    /// Projectiles that the server gave another target.
    std::vector<ProjectileId> retargets;
    /// Those that have appeared or moved by no rule. Only a recording has any.
    std::vector<ProjectileId> corrections;
    std::vector<Explosion> explosions;
    std::vector<ProjectileId> expiries;
    std::vector<Hit> hits;
    std::vector<Kill> kills;
    std::vector<Feat> feats;
};

/// A line of the scoreboard.
struct PlayerRecord {
    Slot slot = noSlot;
    std::string name;
    Team team = Team::None;
    bool isBot = false;
    std::int32_t score = 0;
    std::int32_t deaths = 0;
    /// The match knows nothing of these three; its host fills them in.
    std::int32_t pingMs = 0;
    std::uint16_t wins = 0;
    bool isReady = false;

    friend bool operator==(const PlayerRecord&, const PlayerRecord&) = default;
};

}  // namespace seeker

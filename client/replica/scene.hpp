// What to draw in one frame: interpolated, predicted and smoothed already. It holds no SFML.
#pragma once

#include <optional>
#include <vector>

#include "shared/sim/ship.hpp"

namespace seeker {

struct SceneBody {
    Slot slot = noSlot;
    std::uint16_t life = 0;
    /// Never None.
    BodyKind kind = BodyKind::Ship;
    Team team = Team::None;
    Vec3 position;
    Vec3 velocity;
    float headingDeg = 0;
    /// Clockwise is positive.
    float turnDegPerS = 0;
    std::uint8_t health = 0;
    bool isShielded = false;
    bool isCarrying = false;
};

struct SceneProjectile {
    /// The same on every frame of a flight, even for a shot that the server has yet to number.
    std::uint64_t key = 0;
    WeaponId weapon = 0;
    Slot shooter = noSlot;
    Vec3 position;
    Vec3 velocity;
    float headingDeg = 0;
    bool chasesOwnShip = false;
};

/// Something that happened since the frame before.
struct SceneEffect {
    enum class Kind : std::uint8_t { Launch, Bounce, Explosion, Dud, BodyDestroyed };

    Kind kind = Kind::Explosion;
    Vec3 position;
    /// These two mean nothing for BodyDestroyed.
    WeaponId weapon = 0;
    Slot shooter = noSlot;
    /// The body that was hit or destroyed, or noSlot.
    Slot victim = noSlot;
    /// The key of the one that bounced or exploded.
    std::uint64_t projectile = 0;
};

struct Scene {
    /// Every living body, in view or not, the player's own included.
    std::vector<SceneBody> bodies;
    /// Those within the request's area, and those that chase the player from anywhere.
    std::vector<SceneProjectile> projectiles;
    std::vector<SceneEffect> effects;

    /// In ticks: when the player's ship is drawn, and when the other bodies are.
    double ownTime = 0;
    double displayTime = 0;
    /// As requested.
    bool isTurnSmoothed = true;

    /// The player's slot, alive or not; noSlot for a spectator.
    Slot ownSlot = noSlot;
    /// Empty while the player is dead.
    std::optional<SceneBody> ownShip;
    /// With the reload as predicted.
    PilotStatus status;
    /// The player's newest shot while it flies, in view or not.
    std::optional<SceneProjectile> latestShot;
};

struct SceneRequest {
    [[nodiscard]] bool contains(Vec3 position) const {
        return std::abs(position.x - centre.x) <= halfWidthM && std::abs(position.y - centre.y) <= halfDepthM;
    }

    /// Projectiles further than the half sizes from the centre, east or north, are left out.
    Vec3 centre;
    float halfWidthM = 1e9F;
    float halfDepthM = 1e9F;

    /// These can be switched off, to see what each is for. Without interpolation things are drawn at whole
    /// ticks; without turn smoothing headings jump once a tick.
    bool isInterpolated = true;
    bool isTurnSmoothed = true;

    bool wantsProjectiles = true;
    /// The replica hands each effect out once, so a second viewer must leave them.
    bool takesEffects = true;
};

}  // namespace seeker

// Ships, turrets and flares, in the whole numbers that the wire carries. The server simulates
// these same numbers, so what a missile reads is identical on both sides.
#pragma once

#include <cstdint>
#include <vector>

#include "shared/sim/heading.hpp"
#include "shared/sim/units.hpp"
#include "shared/sim/vec3.hpp"

namespace seeker {

inline constexpr float gridPerMetre = 32;
inline constexpr float speedStepsPerMps = 4;
inline constexpr float bodyRadiusM = 4;
inline constexpr std::uint8_t fullHealth = 100;

/// The nearest grid line that a body can be on.
[[nodiscard]] std::int32_t gridFromMetres(float metres);

/// `None` is a free slot, or one whose ship or turret is waiting to respawn.
enum class BodyKind : std::uint8_t { None, Ship, Turret, Flare };

/// `None` fights everyone.
enum class Team : std::uint8_t { None, Blue, Orange };

[[nodiscard]] constexpr Team rivalOf(Team team) {
    return team == Team::Blue ? Team::Orange : Team::Blue;
}

struct Body {
    /// In 1/32 m.
    std::int32_t x = 0;
    std::int32_t y = 0;
    std::int32_t z = 0;
    Angle heading = 0;
    /// What the last tick added to `heading`.
    std::int16_t turn = 0;
    /// Along the heading, in 1/4 m/s.
    std::int16_t speed = 0;
    /// What the last tick added to `z`.
    std::int16_t climb = 0;
    /// Changes on every death and every reuse of the slot.
    std::uint16_t life = 0;
    BodyKind kind = BodyKind::None;
    Team team = Team::None;
    std::uint8_t health = 0;
    bool isShielded = false;
    /// A flag keeps its ship low, and lets enemies lock it through the ground.
    bool isCarrying = false;

    [[nodiscard]] bool isAlive() const { return kind != BodyKind::None; }
    [[nodiscard]] Vec3 position() const {
        return Vec3{static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)} * (1 / gridPerMetre);
    }
    void setPosition(Vec3 metres);
    [[nodiscard]] Vec3 velocity(int tickMs) const;

    friend bool operator==(const Body&, const Body&) = default;
};

/// The body one tick on: `heading` gains `turn`, then it moves by `speed` along the new heading and by
/// `climb`. Everything moves through this.
/// Total for any input: coordinates wrap rather than overflow.
[[nodiscard]] Body coast(Body body, int tickMs);

/// What is left of a living body: it stays where it was, with a new life number.
[[nodiscard]] Body killed(const Body& body);

/// Every slot at one tick, up to the highest that has been used.
using Frame = std::vector<Body>;

/// One life of one slot. It never matches a respawned or later occupant.
struct Target {
    Slot slot = noSlot;
    std::uint16_t life = 0;

    [[nodiscard]] bool isSet() const { return slot != noSlot; }
    friend bool operator==(Target, Target) = default;
};

/// The target's body; null once it has died or left.
[[nodiscard]] inline const Body* findBody(const Frame& frame, Target target) {
    if (target.slot >= frame.size()) return nullptr;
    const Body& body = frame[target.slot];
    return body.isAlive() && body.life == target.life ? &body : nullptr;
}

}  // namespace seeker

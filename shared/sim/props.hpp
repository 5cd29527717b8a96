// What stands in a match besides bodies and projectiles. It changes every few seconds at most, so it travels
// whole and reliably, and nothing that a client replays or predicts reads it.
#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "shared/sim/body.hpp"

namespace seeker {

/// A ship takes a prop from this near, at any height: from above, heights cannot be matched by eye.
inline constexpr float touchRadiusM = 26;
/// In a storm, ships this near each other are repaired.
inline constexpr float formationRadiusM = 80;

inline constexpr std::size_t maxPickups = 24;
inline constexpr std::size_t maxBeacons = 32;
inline constexpr std::size_t maxWaveWeapons = 4;

[[nodiscard]] inline float levelDistance(Vec3 one, Vec3 other) {
    return length({one.x - other.x, one.y - other.y, 0});
}

enum class PickupKind : std::uint8_t { Repair, Flares, Salvo };
/// Indexed by PickupKind.
inline constexpr auto pickupNames = std::to_array<std::string_view>({"repair", "flares", "salvo"});

struct Pickup {
    PickupKind kind = PickupKind::Repair;
    /// On the ground, like every place here.
    Vec3 position;

    friend bool operator==(const Pickup&, const Pickup&) = default;
};

struct TeamFlag {
    [[nodiscard]] bool isHome() const { return carrier == noSlot && !returnTick; }

    Team team = Team::Blue;
    Vec3 base;
    /// While it is carried, where it was taken.
    Vec3 position;
    Slot carrier = noSlot;
    /// Set while it lies where it was dropped.
    std::optional<Tick> returnTick;

    friend bool operator==(const TeamFlag&, const TeamFlag&) = default;
};

/// Where a pilot went down. A friend who flies through it brings them back.
struct Beacon {
    Slot pilot = noSlot;
    Vec3 position;

    friend bool operator==(const Beacon&, const Beacon&) = default;
};

struct Wave {
    /// The launchers are shielded until Strike. Calm follows the last of them.
    enum class Phase : std::uint8_t { Warning, Salvo, Strike, Calm };

    /// From 1.
    std::int32_t number = 0;
    Phase phase = Phase::Calm;
    /// When the next phase begins, unless the launchers are destroyed first.
    Tick phaseEndTick = 0;
    std::int32_t missiles = 0;
    std::vector<WeaponId> weapons;
    /// The middle of the launchers.
    Vec3 origin;

    friend bool operator==(const Wave&, const Wave&) = default;
};

struct Props {
    std::vector<Pickup> pickups;
    /// None, or Blue's and Orange's.
    std::vector<TeamFlag> flags;
    std::vector<Beacon> beacons;
    std::optional<Wave> wave;

    friend bool operator==(const Props&, const Props&) = default;
};

/// Something that happened to a prop.
struct Feat {
    enum class Kind : std::uint8_t {
        /// `detail` is the PickupKind.
        Pickup,
        /// For these four it is the flag's Team. A flag that returns by itself has no actor.
        FlagTaken,
        FlagDropped,
        FlagReturned,
        Capture,
        /// The slot of the one who is back.
        Rescue,
        /// For these three it is the wave's number.
        WaveWarned,
        WaveBegun,
        WaveSurvived,
        /// The teams have changed ends.
        HalfTime,
    };

    Kind kind = Kind::Pickup;
    Slot actor = noSlot;
    std::int32_t detail = 0;

    friend bool operator==(const Feat&, const Feat&) = default;
};

}  // namespace seeker

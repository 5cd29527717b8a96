// How a ship answers its pilot. The server and the client's prediction both run this.
#pragma once

#include <cstdint>

#include "shared/sim/body.hpp"
#include "shared/sim/terrain.hpp"

namespace seeker {

inline constexpr int fullTurn = 31;
inline constexpr int minShipHeightM = 8;
inline constexpr int maxShipHeightM = 80;
inline constexpr int defaultShipHeightM = 35;
/// Well within a skimmer's reach.
inline constexpr int maxCarrierHeightM = 40;
/// A ship is never lower over the ground than this, whatever the terrain.
inline constexpr float minShipClearanceM = 4;
inline constexpr float shipBrakeMps = 35;
inline constexpr float shipCruiseMps = 60;
inline constexpr float shipBoostMps = 85;
inline constexpr float shipTurnDegPerS = 90;

/// One tick of a pilot's controls.
struct Input {
    /// From −fullTurn (left) to fullTurn.
    std::int8_t turn = 0;
    /// −1 brakes, 0 cruises, 1 speeds up.
    std::int8_t throttle = 0;
    /// The height to hold above the ground. A height, not a climb, so that a lost input leaves no lasting
    /// error.
    std::uint8_t heightM = defaultShipHeightM;
    WeaponId weapon = 0;
    /// The body that the pilot wants to lock; the server decides whether it may.
    Slot lock = noSlot;
    bool fire = false;
    bool flare = false;

    friend bool operator==(const Input&, const Input&) = default;
};

inline constexpr int fullLock = 15;

/// What only a ship's own pilot is told.
struct PilotStatus {
    /// The lock that the server accepted.
    Slot lock = noSlot;
    /// From 0 to fullLock, at which shots home on it.
    std::uint8_t lockProgress = 0;
    /// At tick T, the ship may next fire at tick T + reloadTicks; 0 and 1 both mean the next tick.
    std::uint16_t reloadTicks = 0;
    std::uint16_t respawnTicks = 0;
    std::uint8_t flares = 0;
    /// Its next shot is followed by several more.
    bool hasSalvo = false;

    [[nodiscard]] bool isLocked() const { return lock != noSlot && lockProgress == fullLock; }
    friend bool operator==(const PilotStatus&, const PilotStatus&) = default;
};

/// The living ship one tick on. It keeps clear of the ground and is turned back near the map's edge.
/// Inputs out of range are clamped.
[[nodiscard]] Body stepShip(Body ship, const Input& input, const Terrain& terrain, int tickMs);

}  // namespace seeker

// Time, identifiers and the limits that every part of the game agrees on.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>

namespace seeker {

/// A moment on the caller's clock, real or virtual, or a span of it.
using Time = std::chrono::microseconds;

/// Counts simulation steps. It never wraps in memory; the wire carries only its low bits.
using Tick = std::int64_t;

/// A serial number that wraps: compare for equality only.
using ProjectileId = std::uint32_t;
using WeaponId = std::uint8_t;

/// Where a ship, turret or flare stands in a Frame. The lowest free slot is taken first.
using Slot = std::uint16_t;
inline constexpr Slot noSlot = 0xFFFF;

inline constexpr int defaultTickMs = 32;
inline constexpr int minTickMs = 8;
inline constexpr int maxTickMs = 100;

inline constexpr int maxShips = 255;
inline constexpr int maxTurrets = 32;
inline constexpr int maxFlares = 224;
inline constexpr int maxSlots = 512;
inline constexpr int maxWeapons = 255;
inline constexpr std::size_t maxLiveProjectiles = 2'000'000;
inline constexpr int maxNameCharacters = 32;
inline constexpr int maxChatCharacters = 200;

[[nodiscard]] constexpr double toMs(Time time) {
    return static_cast<double>(time.count()) / 1000.0;
}

[[nodiscard]] constexpr Time fromMs(double ms) {
    return Time{static_cast<std::int64_t>(ms * 1000.0)};
}

}  // namespace seeker

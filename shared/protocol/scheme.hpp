#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace seeker {

/// A policy for when a projectile's Guide bit is dirty and how it is coded. All schemes share the rest.
enum class Scheme : std::uint8_t {
    /// Every field of every entity on every tick.
    Full,
    /// Position and velocity as six floats, on every tick that a projectile steers.
    Torque,
    /// The position on every tick, as a residual against acknowledged ones.
    Delta,
    /// Only what the client cannot derive by flying the projectile itself.
    Replay,
};

/// Indexed by Scheme.
inline constexpr std::array<std::string_view, 4> schemeNames{"full", "torque", "delta", "replay"};

[[nodiscard]] constexpr std::string_view nameOf(Scheme scheme) {
    return schemeNames[static_cast<std::size_t>(scheme)];
}

}  // namespace seeker

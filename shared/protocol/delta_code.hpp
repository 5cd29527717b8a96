// The `delta` scheme's arithmetic: positions on a 1/64 m grid, predicted from acknowledged ones.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "shared/sim/units.hpp"
#include "shared/sim/vec3.hpp"

namespace seeker {

using GridPoint = std::array<std::int32_t, 3>;

/// A client keeps this many ticks of each projectile's positions.
inline constexpr Tick keptSamples = 32;
/// The oldest that the server builds on. The rest is room for updates that arrive out of order.
inline constexpr Tick oldestBaseline = 27;
inline constexpr std::size_t maxBaselines = 3;

/// Which earlier positions a prediction uses.
struct BaselineAges {
    std::uint8_t count = 0;
    /// Ticks before the update, rising.
    std::array<std::uint8_t, maxBaselines> ticks{};

    friend bool operator==(const BaselineAges&, const BaselineAges&) = default;
};

struct DeltaCode {
    BaselineAges baselines;
    /// The position less its prediction.
    GridPoint residual{};
};

[[nodiscard]] GridPoint toGrid(Vec3 position);
[[nodiscard]] Vec3 fromGrid(const GridPoint& point);

/// Carries on the parabola, line or point through the baselines, one for each age; with none, the origin.
[[nodiscard]] GridPoint predictPosition(const BaselineAges& ages,
                                        std::span<const GridPoint, maxBaselines> points);

/// `a + sign × b`, wrapping.
[[nodiscard]] GridPoint offsetBy(const GridPoint& a, int sign, const GridPoint& b);

}  // namespace seeker

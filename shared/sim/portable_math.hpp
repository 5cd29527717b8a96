// Stand-ins for libm, whose last bits differ between systems. These use only operations that
// IEEE 754 pins down, in a fixed order, so every machine gets the same result.
#pragma once

#include <cstdint>

namespace seeker {

/// The nearest whole number, with halves away from zero. It must fit.
[[nodiscard]] constexpr std::int64_t roundToWhole(double value) {
    return static_cast<std::int64_t>(value + (value < 0 ? -0.5 : 0.5));
}

struct SineCosine {
    double sine = 0;
    double cosine = 1;
};

/// Of an angle in full turns, from 0 to 1. Exact at every quarter turn.
[[nodiscard]] SineCosine sineCosineOfTurns(double turns);

/// The angle in degrees, from 0 to 45, whose tangent is `ratio`, from 0 to 1.
[[nodiscard]] double arctangentDeg(double ratio);

/// `base` to the power of `numerator` / 32. Neither may be negative.
[[nodiscard]] double powerIn32nds(double base, int numerator);

}  // namespace seeker

#include "shared/sim/portable_math.hpp"

#include <array>
#include <cmath>
#include <numbers>

namespace seeker {
namespace {

// Taylor series in the square of the argument, highest power first. Each is good to 1e-10 where it is used.
using Series = std::array<double, 6>;
constexpr Series sineSeries{-1.0 / 39916800, 1.0 / 362880, -1.0 / 5040, 1.0 / 120, -1.0 / 6, 1};
constexpr Series cosineSeries{-1.0 / 3628800, 1.0 / 40320, -1.0 / 720, 1.0 / 24, -1.0 / 2, 1};
constexpr Series arctangentSeries{-1.0 / 11, 1.0 / 9, -1.0 / 7, 1.0 / 5, -1.0 / 3, 1};

double sum(const Series& series, double square) {
    double total = series[0];
    for (std::size_t term = 1; term < series.size(); ++term) total = total * square + series[term];
    return total;
}

double tangentOfHalf(double tangent) {
    return tangent / (1 + std::sqrt(1 + tangent * tangent));
}

}  // namespace

SineCosine sineCosineOfTurns(double turns) {
    // The series converge quickly within an eighth of a turn of the nearest quarter.
    const int quarters = (static_cast<int>(turns * 8) + 1) / 2;
    const double radians = (turns * 4 - quarters) * (std::numbers::pi / 2);
    const double sine = radians * sum(sineSeries, radians * radians);
    const double cosine = sum(cosineSeries, radians * radians);
    // Subtracting from zero, unlike negating, never gives −0.
    const std::array<double, 4> byQuarter{sine, cosine, 0 - sine, 0 - cosine};
    return {byQuarter[quarters & 3], byQuarter[(quarters + 1) & 3]};
}

double arctangentDeg(double ratio) {
    const double quarter = tangentOfHalf(tangentOfHalf(ratio));
    return quarter * sum(arctangentSeries, quarter * quarter) * (4 * 180 / std::numbers::pi);
}

double powerIn32nds(double base, int numerator) {
    double power = 1;
    for (int whole = 0; whole < numerator / 32; ++whole) power *= base;
    // Each binary digit of the fraction is one more square root.
    for (int digit = 16; digit > 0; digit /= 2) {
        base = std::sqrt(base);
        if ((numerator & digit) != 0) power *= base;
    }
    return power;
}

}  // namespace seeker

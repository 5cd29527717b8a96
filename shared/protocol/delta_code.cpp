#include "shared/protocol/delta_code.hpp"

#include <algorithm>

namespace seeker {
namespace {

constexpr float gridStepsPerMetre = 64;

std::int32_t toGrid(float metres) {
    constexpr float limit = 2e9F;
    return static_cast<std::int32_t>(
        std::floor(std::clamp(metres * gridStepsPerMetre, -limit, limit) + 0.5F));
}

}  // namespace

GridPoint toGrid(Vec3 position) {
    return {toGrid(position.x), toGrid(position.y), toGrid(position.z)};
}

Vec3 fromGrid(const GridPoint& point) {
    return Vec3{static_cast<float>(point[0]), static_cast<float>(point[1]), static_cast<float>(point[2])} *
           (1 / gridStepsPerMetre);
}

GridPoint predictPosition(const BaselineAges& ages, std::span<const GridPoint, maxBaselines> points) {
    // Lagrange's polynomial at age 0. IEEE doubles in a fixed order round alike on both sides.
    std::array<double, 3> sum{};
    for (std::size_t i = 0; i < ages.count; ++i) {
        int numerator = 1;
        int denominator = 1;
        for (std::size_t j = 0; j < ages.count; ++j) {
            if (j == i) continue;
            numerator *= ages.ticks[j];
            denominator *= ages.ticks[j] - ages.ticks[i];
        }
        const double weight = static_cast<double>(numerator) / denominator;
        for (std::size_t axis = 0; axis < 3; ++axis) sum[axis] += weight * points[i][axis];
    }
    GridPoint predicted{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        predicted[axis] = static_cast<std::int32_t>(static_cast<std::int64_t>(std::floor(sum[axis] + 0.5)));
    }
    return predicted;
}

GridPoint offsetBy(const GridPoint& a, int sign, const GridPoint& b) {
    GridPoint sum{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        sum[axis] = static_cast<std::int32_t>(a[axis] + std::int64_t{sign} * b[axis]);
    }
    return sum;
}

}  // namespace seeker

#pragma once

#include <functional>
#include <ostream>

#include "shared/sim/body.hpp"
#include "shared/sim/random.hpp"
#include "shared/sim/terrain.hpp"

namespace seeker {

inline std::ostream& operator<<(std::ostream& out, Vec3 vector) {
    return out << '(' << vector.x << ", " << vector.y << ", " << vector.z << ')';
}

/// Heights are in metres, and rounded down to the shape's levels.
inline Terrain makeTerrain(TerrainShape shape, const std::function<float(int column, int row)>& heightM) {
    std::vector<std::uint16_t> samples;
    for (int row = 0; row < shape.rows; ++row) {
        for (int column = 0; column < shape.columns; ++column) {
            samples.push_back(static_cast<std::uint16_t>(heightM(column, row) / shape.metresPerLevel));
        }
    }
    return {shape, std::move(samples)};
}

/// 8 m cells, and levels in which whole metres are exact.
inline constexpr TerrainShape kilometreSquare{129, 129, 8, 1.F / 256};

inline Terrain flatTerrain() {
    return {{5, 5, 1000}, std::vector<std::uint16_t>(25)};
}

inline Terrain jaggedTerrain(TerrainShape shape, float highestM) {
    Random random(7);
    return makeTerrain(shape, [&](int, int) { return random.between(0, highestM); });
}

inline Vec3 randomPoint(Random& random, float low, float high) {
    return {random.between(low, high), random.between(low, high), random.between(low, high)};
}

inline Body shipAt(Vec3 position, float headingDeg = 0) {
    Body ship{.heading = angleFromDeg(headingDeg), .kind = BodyKind::Ship};
    ship.setPosition(position);
    return ship;
}

}  // namespace seeker

#pragma once

#include <functional>

#include "shared/sim/arena.hpp"

namespace seeker {

/// 8 m cells, and one metre to a level.
inline Terrain makeTerrain(int columns, int rows, const std::function<int(int column, int row)>& heightM) {
    std::vector<std::uint16_t> samples;
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column)
            samples.push_back(static_cast<std::uint16_t>(heightM(column, row)));
    }
    return {{.columns = columns, .rows = rows, .cellM = 8, .metresPerLevel = 1}, samples};
}

/// Level ground, 1,024 m square, with red weapons named w1, w2 and so on.
inline Arena makeLevelArena(int weaponCount = 1, int tickMs = defaultTickMs) {
    std::vector<Weapon> weapons;
    for (int number = 1; number <= weaponCount; ++number) {
        weapons.push_back({.name = "w" + std::to_string(number), .colour = 0xFF0000});
    }
    return {"level", makeTerrain(129, 129, [](int, int) { return 0; }), weapons, tickMs};
}

}  // namespace seeker

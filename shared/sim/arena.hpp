#pragma once

#include <string>
#include <utility>
#include <vector>

#include "shared/sim/flight.hpp"
#include "shared/sim/terrain.hpp"

namespace seeker {

/// What stays fixed through a match, and what a client downloads before it can play.
struct Arena {
    Arena(std::string name, Terrain ground, const std::vector<Weapon>& weapons, int tickLengthMs)
        : mapName(std::move(name)), terrain(std::move(ground)), tickMs(tickLengthMs) {
        rules.reserve(weapons.size());
        for (const Weapon& weapon : weapons) rules.emplace_back(weapon, tickMs);
    }

    [[nodiscard]] Time tickLength() const { return std::chrono::milliseconds{tickMs}; }

    std::string mapName;
    Terrain terrain;
    int tickMs;
    /// Indexed by WeaponId; never empty.
    std::vector<FlightRules> rules;
};

}  // namespace seeker

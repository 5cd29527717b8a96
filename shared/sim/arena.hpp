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
        : mapName(std::move(name)),
          terrain(std::move(ground)),
          tickMs(tickLengthMs),
          shipWeaponCount(weapons.size()) {
        addModeWeapons(weapons);
    }

    /// Weapons that only the mode fires.
    void addModeWeapons(std::span<const Weapon> weapons) {
        for (const Weapon& weapon : weapons) rules.emplace_back(weapon, tickMs);
    }
    [[nodiscard]] std::span<const FlightRules> shipWeapons() const {
        return std::span{rules}.first(shipWeaponCount);
    }

    [[nodiscard]] Time tickLength() const { return std::chrono::milliseconds{tickMs}; }

    std::string mapName;
    Terrain terrain;
    int tickMs;
    /// Indexed by WeaponId; never empty.
    std::vector<FlightRules> rules;
    /// They come first.
    std::size_t shipWeaponCount;
};

}  // namespace seeker

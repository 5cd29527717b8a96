#pragma once

#include <span>
#include <string>

#include "client/replica/scene.hpp"
#include "shared/sim/arena.hpp"
#include "shared/sim/events.hpp"

namespace seeker {

/// A line of the list of controls.
struct KeyHint {
    std::string keys;
    std::string meaning;
};

/// What the HUD shows in one frame.
struct HudState {
    const Arena& arena;
    const Scene& scene;
    std::span<const PlayerRecord> roster;
    Input controls;
    std::span<const KeyHint> keyHints;

    /// Turrets, and players who have left, are not on the roster.
    [[nodiscard]] std::string nameOf(Slot slot, const char* otherwise) const {
        for (const PlayerRecord& player : roster) {
            if (player.slot == slot) return player.name;
        }
        return otherwise;
    }
};

}  // namespace seeker

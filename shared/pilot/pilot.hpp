// Turns what a ship sees into inputs. The server's bots and the client's autopilot are the same code.
#pragma once

#include <memory>
#include <span>

#include "shared/sim/arena.hpp"
#include "shared/sim/props.hpp"
#include "shared/sim/ship.hpp"

namespace seeker {

enum class BotSkill : std::uint8_t { Easy, Normal, Hard };

/// A missile that homes on the pilot's ship.
struct Threat {
    WeaponId weapon = 0;
    Vec3 position;
    Vec3 velocity;
};

struct PilotView {
    const Arena& arena;
    const Frame& frame;
    Slot slot;
    const Body& ship;
    PilotStatus status;
    std::span<const Threat> threats;
    /// Null for none.
    const Props* props = nullptr;
};

class Pilot {
public:
    virtual ~Pilot() = default;
    /// Called once a tick while the ship lives.
    [[nodiscard]] virtual Input fly(const PilotView& view) = 0;
};

/// Hunts, locks, fires and evades, and runs the errands that the props call for.
[[nodiscard]] std::unique_ptr<Pilot> makeFighter(BotSkill skill, std::uint64_t seed);

/// Flies the standard load: cruises 20–60 m up, and picks a new turn rate about once a second.
[[nodiscard]] std::unique_ptr<Pilot> makeWanderer(std::uint64_t seed);

}  // namespace seeker

#include "shared/pilot/evasion.hpp"

#include <array>

#include "shared/sim/collision.hpp"

namespace seeker {
namespace {

constexpr int threatForesightMs = 3500;

}  // namespace

const Threat* urgentThreat(const PilotView& view, float withinSeconds) {
    const Threat* urgent = nullptr;
    for (const Threat& threat : view.threats) {
        const Vec3 offset = view.ship.position() - threat.position;
        const float closing = dot(offset, threat.velocity - view.ship.velocity(view.arena.tickMs));
        if (closing <= 0) continue;
        const float seconds = dot(offset, offset) / closing;
        if (seconds < withinSeconds) {
            urgent = &threat;
            withinSeconds = seconds;
        }
    }
    return urgent;
}

bool wouldEscape(const PilotView& view, const Threat& threat, Manoeuvre manoeuvre) {
    const Arena& arena = view.arena;
    const FlightRules& rules = arena.rules[threat.weapon];
    Input input;
    manoeuvre.applyTo(input);
    Body ship = view.ship;
    // A pilot cannot see a missile's age, and assumes the worst: it already steers, and has fuel left.
    Projectile missile{
        .ageTicks = rules.firstSteerTicks, .position = threat.position, .velocity = threat.velocity};
    for (int elapsedMs = 0; elapsedMs < threatForesightMs; elapsedMs += arena.tickMs) {
        ship = stepShip(ship, input, arena.terrain, arena.tickMs);
        const Vec3 from = missile.position;
        if (!stepProjectile(missile, rules, arena.terrain, ship.position())) return true;
        if (sweepSphere(from, missile.position, ship.position())) return false;
        if (arena.terrain.firstContact(from, missile.position)) return true;
    }
    return true;
}

std::optional<Manoeuvre> findEscape(const PilotView& view, const Threat& threat, std::uint8_t heightM) {
    for (const std::int8_t turn : std::array<std::int8_t, 3>{0, fullTurn, -fullTurn}) {
        for (const std::uint8_t height :
             std::array<std::uint8_t, 3>{heightM, minShipHeightM, maxShipHeightM}) {
            if (wouldEscape(view, threat, {turn, height})) return Manoeuvre{turn, height};
        }
    }
    return std::nullopt;
}

}  // namespace seeker

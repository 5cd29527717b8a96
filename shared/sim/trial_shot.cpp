#include "shared/sim/trial_shot.hpp"

#include <array>

#include "shared/sim/collision.hpp"

namespace seeker {
namespace {

FlightEvent eventOf(Impact impact) {
    switch (impact) {
        case Impact::Hit:
            return FlightEvent::Hit;
        case Impact::Ground:
            return FlightEvent::Ground;
        case Impact::Dud:
            return FlightEvent::Dud;
        case Impact::Bounce:
            break;
    }
    return FlightEvent::Bounce;
}

FlightEvent flyOneTick(Projectile& projectile, const TrialShot& shot, const FlightRules& rules,
                       const Terrain& terrain) {
    const float seconds = static_cast<float>((projectile.ageTicks + 1) * rules.tickMs) / 1000;
    const Obstacle ship{0, shot.target.value_or(Vec3{}) + shot.targetVelocity * seconds};
    const Vec3 from = projectile.position;
    if (!stepProjectile(projectile, rules, terrain,
                        shot.target ? std::optional{ship.centre} : std::nullopt)) {
        return FlightEvent::Expire;
    }
    const auto contact = findContact(projectile, from, rules, terrain, {&ship, shot.target ? 1U : 0U});
    return contact ? eventOf(resolveContact(projectile, *contact, rules)) : FlightEvent::None;
}

}  // namespace

std::string_view nameOf(FlightEvent event) {
    constexpr std::array<std::string_view, 7> names{"", "launch", "bounce", "hit", "ground", "dud", "expire"};
    return names.at(static_cast<std::size_t>(event));
}

std::vector<FlightSample> flyTrialShot(const TrialShot& shot, const FlightRules& rules,
                                       const Terrain& terrain) {
    Projectile projectile{.position = shot.from, .velocity = launchVelocity(shot.aim, {}, rules)};
    std::vector<FlightSample> flight{{projectile.position, projectile.velocity, FlightEvent::Launch}};
    while (true) {
        const FlightEvent event = flyOneTick(projectile, shot, rules, terrain);
        flight.push_back({projectile.position, projectile.velocity, event});
        if (event != FlightEvent::None && event != FlightEvent::Bounce) return flight;
    }
}

}  // namespace seeker

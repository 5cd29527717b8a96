#include "client/session/cockpit.hpp"

namespace seeker {
namespace {

/// In a swarm there is nothing to evade, and looking would cost more than the tick.
constexpr std::size_t maxProjectilesToWatch = 2048;

}  // namespace

void Cockpit::setControls(const Input& controls) {
    held_ = controls;
    wasFirePressed_ = wasFirePressed_ || controls.fire;
    wasFlarePressed_ = wasFlarePressed_ || controls.flare;
}

Input Cockpit::nextInput(const Replica& replica) {
    const Body* ship = replica.predictor().newestShip();
    if (pilot_ && ship != nullptr && ship->isAlive()) {
        findThreats(replica, *ship);
        Input input = pilot_->fly({replica.arena(), replica.newestFrame(), replica.ownSlot(), *ship,
                                   replica.predictor().status(), threats_});
        input.fire = input.fire && !isFireHeld_;
        return input;
    }
    const Input input = pendingInput().value_or(held_);
    wasFirePressed_ = wasFlarePressed_ = false;
    return input;
}

std::optional<Input> Cockpit::pendingInput() const {
    if (pilot_) return std::nullopt;
    Input input = held_;
    input.fire = (input.fire || wasFirePressed_) && !isFireHeld_;
    input.flare = input.flare || wasFlarePressed_;
    return input;
}

void Cockpit::findThreats(const Replica& replica, const Body& ship) {
    threats_.clear();
    const ProjectilePool& pool = replica.replay().pool();
    if (pool.size() > maxProjectilesToWatch) return;
    const Target own{replica.ownSlot(), ship.life};
    for (const ProjectileGroup& group : pool.groups()) {
        for (std::size_t row = 0; row < group.size(); ++row) {
            if (group.target[row] == own)
                threats_.push_back({group.weapon, group.position[row], group.velocity[row]});
        }
    }
}

}  // namespace seeker

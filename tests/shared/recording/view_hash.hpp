#pragma once

#include <bit>

#include "shared/sim/random.hpp"
#include "shared/sim/tick_view.hpp"

namespace seeker {

/// Of all that can be seen at a tick. The kept recordings are pinned to it, so it must not change.
inline std::uint64_t hashOf(const TickView& view) {
    std::uint64_t hash = 0;
    const auto add = [&hash](auto... numbers) {
        ((hash = mixBits(hash + static_cast<std::uint64_t>(numbers))), ...);
    };
    const auto addPoint = [&add](Vec3 point) {
        for (const float part : {point.x, point.y, point.z}) add(std::bit_cast<std::uint32_t>(part));
    };
    // A sum, because the order of the pool's rows is its own affair.
    std::uint64_t projectiles = 0;
    for (const ProjectileGroup& group : view.projectiles.groups()) {
        for (std::size_t row = 0; row < group.size(); ++row) {
            hash = 0;
            add(group.id[row], group.weapon, group.shooter[row], group.target[row].slot, group.ageTicks[row]);
            addPoint(group.position[row]);
            addPoint(group.velocity[row]);
            projectiles += hash;
        }
    }
    hash = projectiles;
    for (const Body& body : view.frame) {
        add(body.x, body.y, body.z, body.heading, body.turn, body.speed, body.climb, body.life, body.kind,
            body.team, body.health, body.isShielded, body.isCarrying);
    }
    for (const PlayerRecord& player : view.roster) {
        add(player.slot, player.team, player.isBot, player.score, player.deaths);
        for (const char letter : player.name) add(static_cast<std::uint8_t>(letter));
    }
    const Standing& standing = view.standing;
    add(view.tick, standing.mode, standing.scoreLimit, standing.endTick.value_or(0), standing.teamScores[0],
        standing.teamScores[1], standing.isOver, standing.winner, standing.winningTeam);
    for (const Pickup& pickup : view.props.pickups) {
        add(pickup.kind);
        addPoint(pickup.position);
    }
    for (const TeamFlag& flag : view.props.flags) {
        add(flag.team, flag.carrier, flag.returnTick.value_or(0));
        addPoint(flag.base);
        addPoint(flag.position);
    }
    for (const Beacon& beacon : view.props.beacons) {
        add(beacon.pilot);
        addPoint(beacon.position);
    }
    if (const std::optional<Wave>& wave = view.props.wave)
        add(wave->number, wave->phase, wave->phaseEndTick, wave->missiles, wave->weapons.size());
    return hash;
}

}  // namespace seeker

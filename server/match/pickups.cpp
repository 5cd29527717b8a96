#include "server/match/pickups.hpp"

#include <algorithm>

#include "server/match/spawns.hpp"
#include "server/match/touch.hpp"

namespace seeker {
namespace {

constexpr int restockMs = 15'000;
constexpr int roamingStayMs = 40'000;
constexpr std::size_t leastRoaming = 3;
/// Just out of view, or a few seconds' flight more.
constexpr float nearestSiteM = 240;
constexpr float furthestSiteM = 420;

}  // namespace

Pickups::Pickups(World& world, Mode& mode) : world_(world) {
    if (!world.rules.hasPickups || world.hasSwarm()) return;
    for (const Pickup& pickup : mode.fixedPickups())
        sites_.push_back({.pickup = pickup, .changeTick = world.tick});
    isRoaming_ = sites_.empty();
}

void Pickups::step(Crew& crew) {
    if (isRoaming_) keepUpWith(crew.roster().records().size());
    world_.props.pickups.clear();
    for (Site& site : sites_) {
        const Slot taker =
            site.isStocked ? shipTouching(world_.slots.bodies(), site.pickup.position) : noSlot;
        if (taker != noSlot) {
            give(site.pickup.kind, taker, crew);
            site.isStocked = false;
            site.changeTick = world_.tick + world_.ticksIn(restockMs);
        } else if (world_.tick >= site.changeTick) {
            site.isStocked = !isRoaming_ || relocate(site);
        }
        if (site.isStocked) world_.props.pickups.push_back(site.pickup);
    }
}

void Pickups::keepUpWith(std::size_t pilotCount) {
    const std::size_t wanted = std::min(leastRoaming + pilotCount / 3, maxPickups);
    while (sites_.size() < wanted) {
        sites_.push_back({.pickup = {static_cast<PickupKind>(sites_.size() % pickupNames.size())},
                          .changeTick = world_.tick});
    }
    sites_.resize(wanted);
}

bool Pickups::relocate(Site& site) {
    const Frame& bodies = world_.slots.bodies();
    const auto count = static_cast<std::uint32_t>(bodies.size());
    const std::uint32_t first = world_.random.below(count);
    for (std::uint32_t tried = 0; tried < count; ++tried) {
        const Body& ship = bodies[(first + tried) % count];
        if (ship.kind != BodyKind::Ship) continue;
        const float distanceM = world_.random.between(nearestSiteM, furthestSiteM);
        site.pickup.position =
            groundWithinBorder(world_.arena.terrain, pointAround(ship.position(), distanceM, world_.random));
        site.changeTick = world_.tick + world_.ticksIn(roamingStayMs);
        return true;
    }
    return false;
}

void Pickups::give(PickupKind kind, Slot slot, Crew& crew) {
    std::uint8_t& health = world_.slots[slot].health;
    switch (kind) {
        case PickupKind::Repair:
            health = static_cast<std::uint8_t>(std::min<int>(health + repairHealth, fullHealth));
            break;
        case PickupKind::Flares:
            crew.overfillFlares(slot);
            break;
        case PickupKind::Salvo:
            crew.loadSalvo(slot);
            break;
    }
    world_.events.feats.push_back({Feat::Kind::Pickup, slot, static_cast<std::int32_t>(kind)});
}

}  // namespace seeker

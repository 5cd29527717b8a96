#include "server/match/crew.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "server/match/spawns.hpp"
#include "shared/pilot/targeting.hpp"

namespace seeker {
namespace {

/// A bot under a barrage need not weigh every missile.
constexpr std::size_t maxThreatsPerBot = 16;

std::uint16_t ticksUntil(Tick then, Tick now) {
    return static_cast<std::uint16_t>(
        std::clamp<Tick>(then - now, 0, std::numeric_limits<std::uint16_t>::max()));
}

}  // namespace

std::optional<Slot> Crew::addPlayer(std::string name) {
    if (isFull()) return std::nullopt;
    return add(std::move(name), nullptr);
}

void Crew::removePlayer(Slot slot) {
    if (isPlayer(slot)) remove(slot);
}

void Crew::setInput(Slot slot, const Input& input) {
    if (isPlayer(slot)) members_.at(slot).input = input;
}

PilotStatus Crew::status(Slot slot) const {
    const auto found = members_.find(slot);
    return found == members_.end() ? PilotStatus{} : statusAt(found->second, world_.tick);
}

PilotStatus Crew::statusAt(const Member& member, Tick tick) {
    return {.lock = member.lock,
            .lockProgress = static_cast<std::uint8_t>(member.lock == noSlot ? 0 : fullLock),
            .reloadTicks = ticksUntil(member.nextShotTick, tick),
            .respawnTicks = ticksUntil(member.respawnTick, tick)};
}

void Crew::setBotCount(int count) {
    std::vector<Slot> bots;
    for (const auto& [slot, member] : members_) {
        if (member.bot) bots.push_back(slot);
    }
    const auto wanted = static_cast<std::size_t>(std::max(count, 0));
    for (std::size_t index = wanted; index < bots.size(); ++index) remove(bots[index]);
    for (std::size_t present = bots.size(); present < wanted && !isFull(); ++present) addBot();
}

void Crew::move() {
    respawn();
    // All bots decide before any ship moves, so that none gains by its slot.
    askBots();
    for (const auto& [slot, member] : members_) {
        Body& ship = world_.slots[slot];
        if (ship.isAlive()) ship = stepShip(ship, member.input, world_.arena.terrain, world_.arena.tickMs);
    }
}

void Crew::fire() {
    for (auto& [slot, member] : members_) {
        const Body& ship = world_.frame[slot];
        const Input& input = member.input;
        member.lock = ship.isAlive() && canLock(world_.frame, slot, ship, input.lock) ? input.lock : noSlot;
        if (!input.fire || world_.tick < member.nextShotTick || world_.hasSwarm()) continue;
        if (world_.launch({.shooter = slot, .weapon = input.weapon, .target = member.lock})) {
            member.nextShotTick = world_.tick + world_.arena.rules[input.weapon].reloadTicks;
        }
    }
}

void Crew::noteKill(const Kill& kill) {
    roster_.score(kill);
    const auto victim = members_.find(kill.victim);
    if (victim != members_.end()) victim->second.respawnTick = world_.tick + world_.ticksIn(respawnMs);
}

bool Crew::hasKeptOwner(Slot slot, Tick sinceTick) const {
    const auto left = leftAfterTick_.find(slot);
    return left == leftAfterTick_.end() || left->second < sinceTick;
}

Slot Crew::add(std::string name, std::unique_ptr<Pilot> bot) {
    const Slot slot = world_.slots.claim(spawn());
    roster_.add({.slot = slot, .name = std::move(name), .isBot = bot != nullptr});
    members_[slot] = Member{.bot = std::move(bot), .nextShotTick = world_.tick, .respawnTick = world_.tick};
    return slot;
}

void Crew::addBot() {
    const std::uint64_t seed = world_.random.next();
    std::string name = roster_.freeCallSign(world_.random);
    add(std::move(name), world_.hasSwarm() ? makeWanderer(seed) : makeFighter(world_.rules.botSkill, seed));
}

void Crew::remove(Slot slot) {
    members_.erase(slot);
    roster_.remove(slot);
    world_.slots.release(slot);
    leftAfterTick_[slot] = world_.tick;
}

bool Crew::isPlayer(Slot slot) const {
    const auto found = members_.find(slot);
    return found != members_.end() && !found->second.bot;
}

Body Crew::spawn() {
    const Terrain& terrain = world_.arena.terrain;
    if (world_.hasSwarm()) return spawnAnywhere(terrain, world_.random);
    return spawnNearFight(terrain, world_.slots.bodies(), world_.random);
}

void Crew::respawn() {
    for (auto& [slot, member] : members_) {
        if (world_.slots[slot].isAlive() || world_.tick < member.respawnTick) continue;
        world_.slots.revive(slot, spawn());
        member.nextShotTick = world_.tick;
    }
}

void Crew::gatherThreats() {
    for (auto& [slot, member] : members_) member.threats.clear();
    for (const ProjectileGroup& group : world_.projectiles.groups()) {
        for (std::size_t row = 0; row < group.size(); ++row) {
            if (findBody(world_.slots.bodies(), group.target[row]) == nullptr) continue;
            const auto hunted = members_.find(group.target[row].slot);
            if (hunted == members_.end() || !hunted->second.bot) continue;
            std::vector<Threat>& threats = hunted->second.threats;
            if (threats.size() < maxThreatsPerBot) {
                threats.push_back({group.weapon, group.position[row], group.velocity[row]});
            }
        }
    }
}

void Crew::askBots() {
    // Wanderers never look, and a swarm is too large to search for nothing.
    if (!world_.hasSwarm()) gatherThreats();
    const Frame& bodies = world_.slots.bodies();
    for (auto& [slot, member] : members_) {
        if (!member.bot || !bodies[slot].isAlive()) continue;
        // The tick has already begun, but a pilot's status is that of the one before.
        const PilotStatus known = statusAt(member, world_.tick - 1);
        member.input = member.bot->fly({world_.arena, bodies, slot, bodies[slot], known, member.threats});
    }
}

}  // namespace seeker

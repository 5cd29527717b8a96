#include "server/match/crew.hpp"

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <utility>

#include "server/match/spawns.hpp"

namespace seeker {
namespace {

/// A bot under a barrage need not weigh every missile.
constexpr std::size_t maxThreatsPerBot = 16;
constexpr int salvoIntervalMs = 100;
constexpr int salvoFanAngle = anglesPerTurn / 45;

std::uint16_t ticksUntil(Tick then, Tick now) {
    return static_cast<std::uint16_t>(
        std::clamp<Tick>(then - now, 0, std::numeric_limits<std::uint16_t>::max()));
}

/// Keeps the nearest.
void noteThreat(std::vector<Threat>& threats, const Threat& threat, Vec3 ship) {
    if (threats.size() < maxThreatsPerBot) return threats.push_back(threat);
    const auto squaredM2 = [ship](const Threat& each) {
        return dot(each.position - ship, each.position - ship);
    };
    Threat& furthest = *std::ranges::max_element(threats, {}, squaredM2);
    if (squaredM2(threat) < squaredM2(furthest)) furthest = threat;
}

}  // namespace

std::optional<Slot> Crew::addPlayer(PlayerRecord record) {
    if (isFull()) return std::nullopt;
    const Slot slot = add(std::move(record), nullptr);
    evenTeams();
    return slot;
}

void Crew::removePlayer(Slot slot) {
    if (!isPlayer(slot)) return;
    remove(slot);
    evenTeams();
}

void Crew::movePlayer(Slot slot, Team team) {
    if (!isPlayer(slot) || world_.standing.sides() != Sides::Two || members_.at(slot).team == team) return;
    // What it has in the air stays its old side's.
    noteDeparture(slot);
    members_.at(slot).team = team;
    roster_.setTeam(slot, team);
    world_.slots.kill(slot);
    revive(slot, spawn(team));
    evenTeams();
}

void Crew::revive(Slot slot, const Body& ship) {
    Member& member = members_.at(slot);
    world_.slots.revive(slot, fitted(ship, member.team));
    equip(member);
}

void Crew::setInput(Slot slot, const Input& input) {
    if (isPlayer(slot)) members_.at(slot).input = input;
}

PilotStatus Crew::status(Slot slot) const {
    const auto found = members_.find(slot);
    return found == members_.end() ? PilotStatus{} : statusAt(found->second, world_.tick);
}

PilotStatus Crew::statusAt(const Member& member, Tick tick) {
    return {.lock = member.lock.slot(),
            .lockProgress = member.lock.progress(),
            .reloadTicks = ticksUntil(member.nextShotTick, tick),
            .respawnTicks = ticksUntil(member.respawnTick, tick),
            .flares = member.flares.count(),
            .hasSalvo = member.hasSalvo};
}

void Crew::setBotCount(int count) {
    auto present = std::ranges::count(roster_.records(), true, &PlayerRecord::isBot);
    for (; present < count && !isFull(); ++present) addBot();
    for (; present > count; --present) {
        const std::optional<Slot> bot = spareBot();
        if (!bot) break;
        remove(*bot);
    }
}

void Crew::move() {
    respawn();
    // All bots decide before any ship moves, so that none gains by its slot.
    askBots();
    for (auto& [slot, member] : members_) {
        if (world_.slots[slot].isAlive()) fly(slot, member);
    }
}

void Crew::fly(Slot slot, Member& member) {
    Body& ship = world_.slots[slot];
    world_.inputs[slot] = member.input;
    ship = stepShip(ship, member.input, world_.arena.terrain, world_.arena.tickMs);
    if (world_.tick >= member.shieldEndTick) ship.isShielded = false;

    member.flares.recharge(world_.arena.tickMs);
    const bool wantsFlare = member.input.flare && member.flares.isReady() && world_.isFighting();
    if (wantsFlare && flares_.drop(slot)) member.flares.take();
}

void Crew::fire() {
    for (auto& [slot, member] : members_) {
        // A shot uses the lock that its pilot was last told of, so that a client can predict it.
        if (member.input.fire && world_.tick >= member.nextShotTick && world_.isFighting())
            shoot(slot, member);
        continueSalvo(member);
        member.lock.step(world_.arena, world_.frame, slot, member.input.lock);
    }
}

void Crew::shoot(Slot slot, Member& member) {
    const WeaponId weapon = member.input.weapon;
    const Slot target = member.lock.homingTarget(world_.frame);
    const Launch launch{.tick = world_.tick, .shooter = slot, .weapon = weapon, .target = target};
    if (weapon >= world_.arena.shipWeaponCount || !world_.launch(launch)) return;
    if (std::exchange(member.hasSalvo, false)) {
        member.salvo = launch;
        member.salvoShotsLeft = salvoShots - 1;
    }
    member.nextShotTick = world_.tick + world_.arena.rules[weapon].reloadTicks;
    world_.slots[slot].isShielded = false;
}

void Crew::continueSalvo(Member& member) {
    Launch& salvo = member.salvo;
    if (member.salvoShotsLeft == 0 || world_.tick < salvo.tick + world_.ticksIn(salvoIntervalMs)) return;
    const int shot = salvoShots - member.salvoShotsLeft--;
    const int stepsRight = (shot + 1) / 2 * (shot % 2 == 0 ? 1 : -1);
    salvo.tick = world_.tick;
    salvo.target = member.lock.homingTarget(world_.frame);
    salvo.aim = {static_cast<Angle>(world_.frame[salvo.shooter].heading + stepsRight * salvoFanAngle),
                 world_.arena.rules[salvo.weapon].elevation};
    world_.launch(salvo);
}

void Crew::noteKill(const Kill& kill) {
    roster_.score(kill, world_.standing);
    const auto victim = members_.find(kill.victim);
    if (victim != members_.end())
        victim->second.respawnTick = world_.tick + world_.ticksIn(mode_.respawnMs());
}

Shooter Crew::whoFired(Slot slot, Tick launchTick) const {
    for (const Departure& departure : departures_) {
        if (departure.slot == slot && departure.tick >= launchTick) return {noSlot, departure.team};
    }
    return {slot, world_.frame[slot].team};
}

Team Crew::sideFor(const PlayerRecord& record) const {
    if (world_.standing.sides() != Sides::Two)
        return world_.standing.sides() == Sides::AllBlue ? Team::Blue : Team::None;
    return record.team != Team::None ? record.team : roster_.teamToJoin(record.isBot);
}

Slot Crew::add(PlayerRecord record, std::unique_ptr<Pilot> bot) {
    record.isBot = bot != nullptr;
    const Team team = record.team = sideFor(record);
    const Slot slot = record.slot = world_.slots.claim(fitted(spawn(team), team));
    roster_.add(std::move(record));
    members_[slot] = Member{.bot = std::move(bot), .team = team, .respawnTick = world_.tick};
    equip(members_[slot]);
    return slot;
}

void Crew::addBot() {
    const std::uint64_t seed = world_.random.next();
    std::string name = roster_.freeCallSign(world_.random);
    add({.name = std::move(name)}, world_.hasSwarm() ? makeWanderer(seed) : mode_.makeBot(seed));
}

void Crew::noteDeparture(Slot slot) {
    const Tick longestFlight =
        std::ranges::max_element(world_.arena.rules, {}, &FlightRules::lifetimeTicks)->lifetimeTicks;
    std::erase_if(departures_, [&](const Departure& old) { return old.tick + longestFlight < world_.tick; });
    departures_.push_back({slot, members_.at(slot).team, world_.tick});
}

void Crew::remove(Slot slot) {
    noteDeparture(slot);
    members_.erase(slot);
    roster_.remove(slot);
    // The result names the winner by slot, so nobody else may have it.
    if (slot == world_.standing.winner) {
        world_.slots.kill(slot);
    } else {
        world_.slots.release(slot);
    }
}

std::optional<Slot> Crew::spareBot() const {
    const Team smaller = roster_.teamToJoin(true);
    std::optional<Slot> spare;
    bool isOnLargerTeam = false;
    for (const auto& [slot, member] : members_) {
        if (!member.bot || (isOnLargerTeam && member.team == smaller)) continue;
        spare = slot;
        isOnLargerTeam = member.team != smaller;
    }
    return spare;
}

void Crew::evenTeams() {
    if (world_.standing.sides() != Sides::Two) return;
    while (std::abs(roster_.blueSurplus()) > 1 && !world_.standing.isOver) {
        const std::optional<Slot> bot = spareBot();
        if (!bot || members_.at(*bot).team == roster_.teamToJoin(true)) return;
        remove(*bot);
        addBot();
    }
}

bool Crew::isPlayer(Slot slot) const {
    const auto found = members_.find(slot);
    return found != members_.end() && !found->second.bot;
}

Body Crew::spawn(Team team) {
    return world_.hasSwarm() ? spawnAnywhere(world_.arena.terrain, world_.random) : mode_.spawn(team);
}

Body Crew::fitted(Body ship, Team team) const {
    ship.team = team;
    ship.isShielded = world_.rules.spawnShieldMs > 0 && !world_.hasSwarm();
    return ship;
}

void Crew::equip(Member& member) const {
    member.flares = {};
    member.hasSalvo = false;
    member.salvoShotsLeft = 0;
    member.respawnTick = std::min(member.respawnTick, world_.tick);
    member.nextShotTick = world_.tick;
    member.shieldEndTick = world_.tick + world_.ticksIn(world_.rules.spawnShieldMs);
}

void Crew::respawn() {
    for (auto& [slot, member] : members_) {
        if (!world_.slots[slot].isAlive() && world_.tick >= member.respawnTick)
            revive(slot, spawn(member.team));
    }
}

void Crew::gatherThreats() {
    for (auto& [slot, member] : members_) member.threats.clear();
    for (const ProjectileGroup& group : world_.projectiles.groups()) {
        for (std::size_t row = 0; row < group.size(); ++row) {
            const Body* ship = findBody(world_.slots.bodies(), group.target[row]);
            if (ship == nullptr) continue;
            const auto hunted = members_.find(group.target[row].slot);
            if (hunted == members_.end() || !hunted->second.bot) continue;
            noteThreat(hunted->second.threats, {group.weapon, group.position[row], group.velocity[row]},
                       ship->position());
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
        member.input =
            member.bot->fly({world_.arena, bodies, slot, bodies[slot], known, member.threats, &world_.props});
    }
}

}  // namespace seeker

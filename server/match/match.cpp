#include "server/match/match.hpp"

#include <utility>

#include "server/match/contacts.hpp"
#include "server/match/crew.hpp"
#include "server/match/damage.hpp"
#include "server/match/flares.hpp"
#include "server/match/pickups.hpp"
#include "server/match/referee.hpp"
#include "server/match/swarm.hpp"
#include "server/match/turrets.hpp"

namespace seeker {

struct Match::Parts {
    Parts(std::shared_ptr<const Arena> sharedArena, const MatchRules& rules, ModeMaker makeMode,
          const ContactFinder& finder)
        : arena(std::move(sharedArena)),
          world(*arena, rules),
          mode(makeMode(world)),
          contacts(world, {finder, *arena}) {}

    std::shared_ptr<const Arena> arena;
    World world;
    std::unique_ptr<Mode> mode;
    Turrets turrets{world, *mode};
    Flares flares{world};
    Crew crew{world, flares, *mode};
    Pickups pickups{world, *mode};
    Contacts contacts;
    Swarm swarm{world};
    std::vector<Launch> orderedLaunches;
    std::function<TickView()> script;
};

Match::Match(const std::shared_ptr<const Arena>& arena, const MatchRules& rules, ModeMaker makeMode)
    : Match(arena, rules, makeMode, ContactFinder{*arena}) {}

Match::Match(std::shared_ptr<const Arena> arena, const MatchRules& rules, ModeMaker makeMode,
             const ContactFinder& finder)
    : parts_(std::make_unique<Parts>(std::move(arena), rules, makeMode, finder)) {
    setBotCount(rules.bots);
    parts_->world.frame = parts_->world.slots.bodies();
}

Match::~Match() = default;

void Match::step() {
    if (parts_->script) return copy(parts_->script());
    World& world = parts_->world;
    world.beginTick();

    parts_->flares.move();
    parts_->crew.move();
    parts_->turrets.move();
    parts_->mode->move();
    world.frame = world.slots.bodies();

    world.projectiles.step(world.frame, world.events.expiries);
    parts_->contacts.resolve();
    parts_->flares.lure();

    parts_->crew.fire();
    parts_->turrets.fire();
    parts_->mode->fire();
    for (const Launch& launch : parts_->orderedLaunches) world.launch(launch);
    parts_->orderedLaunches.clear();
    parts_->swarm.replenish();

    if (!world.isFighting()) return;
    for (const Blast& blast : parts_->contacts.blasts()) applyDamage(blast);
    parts_->pickups.step(parts_->crew);
    parts_->mode->judge(parts_->crew);
}

void Match::follow(std::function<TickView()> script) {
    parts_->script = std::move(script);
}

void Match::copy(const TickView& view) {
    World& world = parts_->world;
    world.tick = view.tick;
    world.frame = view.frame;
    std::ranges::copy(view.inputs, world.inputs.begin());
    world.projectiles = view.projectiles;
    world.events = view.events;
    world.nextProjectileId = view.events.nextId();
    world.standing = view.standing;
    world.props = view.props;
    parts_->crew.roster().assign(view.roster);
}

void Match::applyDamage(const Blast& blast) {
    World& world = parts_->world;
    const Weapon& weapon = world.arena.rules[blast.explosion.weapon].weapon;
    const Shooter shooter = parts_->crew.whoFired(blast.shooter, world.tick - blast.explosion.ageTicks);
    for (std::size_t index = 0; index < world.frame.size(); ++index) {
        const auto slot = static_cast<Slot>(index);
        Body& body = world.slots[slot];
        const std::uint8_t usual = damageTo(slot, body, blast.explosion, weapon);
        const bool isTeammate = body.team != Team::None && body.team == shooter.team && slot != shooter.slot;
        if (usual == 0 || isTeammate) continue;
        const std::uint8_t damage = parts_->mode->damage(usual, blast.explosion.weapon, body);
        if (damage == 0) continue;
        world.events.hits.push_back(
            {blast.explosion.id, shooter.slot, slot, blast.explosion.weapon, std::min(damage, body.health)});
        if (damage < body.health) {
            body.health -= damage;
        } else {
            destroy({shooter.slot, slot, blast.explosion.weapon});
        }
    }
}

void Match::destroy(const Kill& kill) {
    World& world = parts_->world;
    world.slots.kill(kill.victim);
    world.events.kills.push_back(kill);
    parts_->crew.noteKill(kill);
    parts_->turrets.noteDeath(kill.victim);
    parts_->mode->noteKill(kill, parts_->crew);
}

std::optional<Slot> Match::addPlayer(std::string name) {
    return parts_->crew.addPlayer({.name = std::move(name)});
}

std::optional<Slot> Match::restorePlayer(PlayerRecord record) {
    return parts_->crew.addPlayer(std::move(record));
}

void Match::removePlayer(Slot slot) {
    parts_->crew.removePlayer(slot);
}

void Match::movePlayer(Slot slot, Team team) {
    parts_->crew.movePlayer(slot, team);
}

void Match::setLimits(const MatchRules& rules) {
    World& world = parts_->world;
    world.rules.scoreLimit = rules.scoreLimit;
    world.rules.timeLimitS = rules.timeLimitS;
    const Standing opening = openingStanding(world.rules, world.arena.tickMs);
    world.standing.scoreLimit = opening.scoreLimit;
    world.standing.endTick = opening.endTick;
}

void Match::setBotCount(int count) {
    parts_->crew.setBotCount(count);
}

void Match::setInput(Slot slot, const Input& input) {
    parts_->crew.setInput(slot, input);
}

void Match::orderLaunch(const Launch& launch) {
    parts_->orderedLaunches.push_back(launch);
}

TickView Match::view() const {
    return {arena(), tick(), frame(), inputs(), projectiles(), events(), roster(), standing(), props()};
}

const Arena& Match::arena() const {
    return *parts_->arena;
}

const MatchRules& Match::rules() const {
    return parts_->world.rules;
}

Tick Match::tick() const {
    return parts_->world.tick;
}

const Frame& Match::frame() const {
    return parts_->world.frame;
}

std::span<const Input> Match::inputs() const {
    return parts_->world.inputs;
}

const ProjectilePool& Match::projectiles() const {
    return parts_->world.projectiles;
}

const TickEvents& Match::events() const {
    return parts_->world.events;
}

ProjectileId Match::nextProjectileId() const {
    return parts_->world.nextProjectileId;
}

PilotStatus Match::status(Slot slot) const {
    return parts_->crew.status(slot);
}

const std::vector<PlayerRecord>& Match::roster() const {
    return parts_->crew.roster().records();
}

std::uint64_t Match::rosterVersion() const {
    return parts_->crew.roster().version();
}

const Standing& Match::standing() const {
    return parts_->world.standing;
}

const Props& Match::props() const {
    return parts_->world.props;
}

bool Match::isRamping() const {
    return parts_->swarm.isRamping();
}

}  // namespace seeker

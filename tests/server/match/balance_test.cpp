// Seeded matches which show that every weapon scores and has a counter, and that skill tells. Each test
// prints its table for docs/matches.md.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <functional>
#include <iomanip>
#include <iostream>
#include <numeric>

#include "server/modes/modes.hpp"
#include "shared/pilot/evasion.hpp"
#include "shared/pilot/targeting.hpp"
#include "tests/shared/pilot/range.hpp"

namespace seeker {
namespace {

using namespace range;

using Flying = std::function<Input(const PilotView&)>;
using ByWeapon = std::array<int, 4>;

void printRow(std::string_view label, std::span<const int> cells) {
    std::cout << "| " << std::left << std::setw(22) << label << std::right;
    for (const int cell : cells) std::cout << " | " << std::setw(4) << cell;
    std::cout << " |\n";
}

/// Gives a player the input that `flying` chooses.
void pilot(Match& match, Slot slot, const Flying& flying) {
    const Frame& frame = match.frame();
    if (slot < frame.size() && frame[slot].isAlive()) {
        std::vector<Threat> threats;
        for (const ProjectileGroup& group : match.projectiles().groups()) {
            for (std::size_t row = 0; row < group.size(); ++row) {
                if (group.target[row] != Target{slot, frame[slot].life}) continue;
                threats.push_back({group.weapon, group.position[row], group.velocity[row]});
            }
        }
        match.setInput(slot, flying({match.arena(), frame, slot, frame[slot], match.status(slot), threats}));
    }
}

/// Steers at the marked target, or else the middle, with the fire key held. No dodging, flares or other
/// weapons.
Input flyLikeANewcomer(const PilotView& view) {
    const Terrain& terrain = view.arena.terrain;
    const Slot lock = chooseLock(view.frame, terrain, view.slot, view.ship, view.status.lock);
    const Vec3 goal =
        lock != noSlot ? view.frame[lock].position() : Vec3{terrain.widthM() / 2, terrain.depthM() / 2, 0};
    const float offDeg =
        shortestTurnDeg(degFromAngle(view.ship.heading), headingDegOf(goal - view.ship.position()));
    Input input{.lock = lock, .fire = true};
    if (std::abs(offDeg) > 20) input.turn = offDeg > 0 ? fullTurn : -fullTurn;
    return input;
}

Flying flyingOf(const std::shared_ptr<Pilot>& bot) {
    return [bot](const PilotView& view) { return bot->fly(view); };
}

TEST(Balance, EveryWeaponTakesAFairShareOfTheKills) {
    std::cout << "Percent of kills: guided, skimmer, heatseeker, mortar\n";
    for (const char* map : {"hills", "canyon", "flat"}) {
        for (const BotSkill skill : {BotSkill::Normal, BotSkill::Hard}) {
            Match match{arenaOn(map), {.bots = 6, .botSkill = skill, .hasTurrets = false}, makeMode};
            ByWeapon shares{};
            for (int tick = 0; tick < 20 * range::ticksPerMinute; ++tick) {
                match.step();
                for (const Kill& kill : match.events().kills)
                    shares.at(kill.weapon) += kill.killer != kill.victim ? 1 : 0;
            }
            const int kills = std::reduce(shares.begin(), shares.end());
            ASSERT_GT(kills, 100);
            for (int& share : shares) share = share * 100 / kills;

            printRow(map + std::string{skill == BotSkill::Hard ? ", hard" : ", normal"}, shares);
            EXPECT_GE(std::ranges::min(shares), 5) << map;
            EXPECT_LE(std::ranges::max(shares), 65) << map;
        }
    }
}

/// What a wandering target does to save itself.
using Defence = std::function<void(const PilotView&, Input&)>;

void doNothing(const PilotView& /*view*/, Input& /*input*/) {}

void flyLow(const PilotView& /*view*/, Input& input) {
    input.heightM = minShipHeightM;
}

void flyHigh(const PilotView& /*view*/, Input& input) {
    input.heightM = maxShipHeightM;
}

void dropFlares(const PilotView& view, Input& input) {
    input.flare = urgentThreat(view, 1) != nullptr;
}

void turnHard(const PilotView& view, Input& input) {
    if (view.threats.empty()) return;
    for (const std::int8_t turn : std::array<std::int8_t, 2>{fullTurn, -fullTurn}) {
        const Manoeuvre hardTurn{turn, input.heightM};
        if (wouldEscape(view, view.threats[0], hardTurn)) hardTurn.applyTo(input);
    }
}

bool isBehindARidge(const PilotView& view) {
    return view.status.isLocked() &&
           !hasLineOfSight(view.arena.terrain, view.ship.position(), view.frame[view.status.lock].position());
}

/// The health that a hard bot with only one weapon takes from the target, per ten shots. It would never waste
/// a missile, so it is made to fire those whenever it has a lock within 300 m.
int damagePerTenShots(const Terrain& terrain, WeaponId weapon, const Defence& defence, bool onlyOverRidges) {
    const auto arena =
        std::make_shared<Arena>("hills", terrain, std::vector{builtInWeapons()[weapon]}, defaultTickMs);
    Match match{arena, {.hasTurrets = false, .spawnShieldMs = 0}, makeMode};
    const Slot hunter = match.addPlayer("Hunter").value_or(noSlot);
    const Slot target = match.addPlayer("Target").value_or(noSlot);
    const auto fighter = makeFighter(BotSkill::Hard, 1);
    const Flying hunting = [&](const PilotView& view) {
        Input input = fighter->fly(view);
        const bool isNear =
            view.status.isLocked() && distance(view.ship.position(), view.frame[target].position()) < 300;
        if (weapon != mortar) input.fire = isNear;
        if (onlyOverRidges && !isBehindARidge(view)) input.fire = false;
        return input;
    };
    const auto wanderer = makeWanderer(1);
    const Flying fleeing = [&](const PilotView& view) {
        Input input{.turn = static_cast<std::int8_t>(wanderer->fly(view).turn / 4)};
        defence(view, input);
        return input;
    };
    int shots = 0;
    int damage = 0;
    int health = 0;
    for (int tick = 0; tick < (onlyOverRidges ? 40 : 10) * range::ticksPerMinute; ++tick) {
        pilot(match, hunter, hunting);
        pilot(match, target, fleeing);
        match.step();
        shots += static_cast<int>(match.events().launches.size());
        damage += std::max(health - match.frame()[target].health, 0);
        health = match.frame()[target].health;
    }
    EXPECT_GE(shots, 10);
    return damage * 10 / std::max(shots, 1);
}

TEST(Balance, EveryWeaponHasACounterAndNoneCountersAll) {
    const Terrain hills = loadMap({"hills"});
    std::cout << "Damage per ten shots: guided, skimmer, heatseeker, mortar\n";
    const auto measure = [&](std::string_view label, const Defence& defence, bool onlyOverRidges = false) {
        ByWeapon damage{};
        for (const WeaponId weapon : {guided, skimmer, heatseeker, mortar}) {
            damage.at(weapon) = damagePerTenShots(hills, weapon, defence, onlyOverRidges);
        }
        printRow(label, damage);
        return damage;
    };
    const ByWeapon open = measure("Nothing", doNothing);
    const ByWeapon low = measure("Low", flyLow);
    const ByWeapon hidden = measure("Low, behind a ridge", flyLow, true);
    const ByWeapon high = measure("At the ceiling", flyHigh);
    const ByWeapon flares = measure("Flares", dropFlares);
    const ByWeapon turns = measure("Hard turns", turnHard);

    EXPECT_GT(std::ranges::min(open), 120);
    EXPECT_LT(hidden[guided], open[guided] * 0.6);
    EXPECT_GT(hidden[skimmer], open[skimmer] * 0.7);
    EXPECT_GT(low[mortar], open[mortar]);
    EXPECT_LT(high[skimmer], open[skimmer] * 0.3);
    EXPECT_LT(high[mortar], open[mortar] * 0.6);
    EXPECT_GT(high[guided], open[guided] * 0.8);
    EXPECT_LT(flares[heatseeker], open[heatseeker] * 0.7);
    EXPECT_GT(flares[guided], open[guided] * 0.8);
    EXPECT_LT(turns[heatseeker], open[heatseeker] * 0.85);
    EXPECT_GT(turns[guided], open[guided] * 0.8);
}

/// The player's share of all kills, in percent, in half an hour against one bot.
int percentWon(const Flying& flying, BotSkill opponent) {
    static const auto arena = arenaOn("hills");
    Match match{arena, {.bots = 1, .botSkill = opponent, .hasTurrets = false}, makeMode};
    const Slot player = match.addPlayer("Player").value_or(noSlot);
    for (int tick = 0; tick < 30 * range::ticksPerMinute; ++tick) {
        pilot(match, player, flying);
        match.step();
    }
    const int kills = match.roster()[0].score + match.roster()[1].score;
    EXPECT_GT(kills, 20);
    return match.roster()[player].score * 100 / std::max(kills, 1);
}

TEST(Balance, EachSkillBeatsTheOneBelowAndANewcomerBeatsEasy) {
    std::cout << "Percent of a duel's kills, against: easy, normal, hard\n";
    const auto measure = [](std::string_view label, const Flying& flying) {
        const std::array won{percentWon(flying, BotSkill::Easy), percentWon(flying, BotSkill::Normal),
                             percentWon(flying, BotSkill::Hard)};
        printRow(label, won);
        return won;
    };
    const auto newcomer = measure("Newcomer", flyLikeANewcomer);
    const auto normal = measure("Normal", flyingOf(makeFighter(BotSkill::Normal, 1)));
    const auto hard = measure("Hard", flyingOf(makeFighter(BotSkill::Hard, 1)));

    EXPECT_GT(newcomer[0], 60);
    EXPECT_LT(newcomer[2], 42);
    EXPECT_GT(normal[0], 60);
    EXPECT_GT(hard[0], 78);
    EXPECT_GT(hard[1], 60);
}

TEST(Balance, ANewcomerWhoOnlyHoldsFireGetsHomingShots) {
    Match match{arenaOn("hills"), {.bots = 5}, makeMode};
    const Slot player = match.addPlayer("Player").value_or(noSlot);
    int shots = 0;
    int homing = 0;
    for (int tick = 0; tick < 10 * range::ticksPerMinute; ++tick) {
        pilot(match, player, flyLikeANewcomer);
        match.step();
        for (const Launch& launch : match.events().launches) {
            shots += launch.shooter == player ? 1 : 0;
            homing += launch.shooter == player && launch.target != noSlot ? 1 : 0;
        }
    }

    printRow("Homing shots, of all", std::array{homing, shots});
    EXPECT_GT(homing, shots / 2);
}

}  // namespace
}  // namespace seeker

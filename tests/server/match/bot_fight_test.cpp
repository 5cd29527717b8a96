// Whole matches between bots, on each built-in map.
#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <set>

#include "server/modes/modes.hpp"
#include "tests/shared/pilot/range.hpp"

namespace seeker {
namespace {

/// Rebuilds a match's projectiles from its frames and events alone, as a client must.
class Onlooker {
public:
    void watch(const Match& match) {
        const TickEvents& events = match.events();
        const Arena& arena = match.arena();
        std::set<ProjectileId> expired;
        for (auto& [id, projectile] : projectiles_) {
            if (!stepProjectile(projectile, arena.rules[projectile.weapon], arena.terrain, match.frame())) {
                expired.insert(id);
            }
        }
        EXPECT_EQ(expired, std::set(events.expiries.begin(), events.expiries.end()));
        for (const ProjectileId id : expired) projectiles_.erase(id);
        for (const Explosion& explosion : events.explosions) projectiles_.erase(explosion.id);
        for (const ProjectileId id : events.bounces) {
            projectiles_[id] = match.projectiles().find(id).value_or(Projectile{});
        }
        for (const ProjectileId id : events.retargets) {
            projectiles_[id].target = match.projectiles().find(id).value_or(Projectile{}).target;
        }
        ProjectileId id = events.firstLaunchId;
        for (const Launch& launch : events.launches) {
            projectiles_[id] = launchProjectile(id, launch, arena.rules[launch.weapon], match.frame());
            ++id;
        }
    }

    [[nodiscard]] bool agreesWith(const ProjectilePool& truth) const {
        return truth.size() == projectiles_.size() &&
               std::ranges::all_of(
                   projectiles_, [&](const auto& entry) { return truth.find(entry.first) == entry.second; });
    }

private:
    std::map<ProjectileId, Projectile> projectiles_;
};

/// Whether a track could carry the change: within one life, a body only coasts and loses health or shield.
bool follows(const Body& before, const Body& after) {
    if (after.life != before.life) return true;
    if (!before.isAlive()) return after == before;
    Body steered = before;
    steered.turn = after.turn;
    steered.speed = after.speed;
    steered.climb = after.climb;
    steered.health = std::min(before.health, after.health);
    steered.isShielded = before.isShielded && after.isShielded;
    return coast(steered, defaultTickMs) == after;
}

class BotFight : public testing::TestWithParam<const char*> {};

TEST_P(BotFight, CanBeReplayedFromItsFramesAndEventsAcrossEveryWrap) {
    Match match{range::arenaOn(GetParam()),
                {.bots = 8, .firstTick = 0xFFFF'FF00, .firstProjectileId = 0xFFFF'FFF0, .firstLife = 0xFFFF},
                makeMode};
    Onlooker onlooker;
    for (int tick = 0; tick < 2 * range::ticksPerMinute; ++tick) {
        const Frame before = match.frame();
        if (tick % 200 == 0) match.setBotCount(5 + tick % 7);
        match.step();
        onlooker.watch(match);

        ASSERT_TRUE(onlooker.agreesWith(match.projectiles())) << "tick " << tick;
        for (std::size_t slot = 0; slot < before.size(); ++slot) {
            ASSERT_TRUE(follows(before[slot], match.frame().at(slot)))
                << "tick " << tick << ", slot " << slot;
        }
    }
    EXPECT_LT(match.nextProjectileId(), 10'000);
}

TEST_P(BotFight, EveryBotAndEveryWeaponScoresAndTurretsSeldomDo) {
    Match match{range::arenaOn(GetParam()), {.bots = 6}, makeMode};
    std::set<WeaponId> scoringWeapons;
    int shipsDown = 0;
    int byTurrets = 0;
    for (int tick = 0; tick < 10 * range::ticksPerMinute; ++tick) {
        match.step();
        for (const Kill& kill : match.events().kills) {
            if (match.frame()[kill.victim].kind != BodyKind::Ship) continue;
            ++shipsDown;
            if (std::ranges::count(match.roster(), kill.killer, &PlayerRecord::slot) == 0) {
                ++byTurrets;
            } else if (kill.killer != kill.victim) {
                scoringWeapons.insert(kill.weapon);
            }
        }
    }

    for (const PlayerRecord& bot : match.roster()) EXPECT_GE(bot.score, 5) << bot.name;
    EXPECT_EQ(scoringWeapons.size(), builtInWeapons().size());
    EXPECT_LT(byTurrets, shipsDown / 5);
}

TEST_P(BotFight, ANewcomerHasAFewQuietSecondsAndAGoodShotWithinTen) {
    const auto arena = range::arenaOn(GetParam());
    for (std::uint64_t seed = 1; seed <= 10; ++seed) {
        Match match{arena, {.bots = 3, .seed = seed}, makeMode};
        for (int tick = 0; tick < 300; ++tick) match.step();
        const Slot newcomer = match.addPlayer("Ann").value_or(noSlot);
        const auto pilot = makeFighter(BotSkill::Normal, seed);

        bool hasFired = false;
        for (int elapsedMs = 0; elapsedMs < 10'000; elapsedMs += defaultTickMs) {
            match.step();
            const Body& ship = match.frame()[newcomer];
            ASSERT_TRUE(elapsedMs > 2000 || ship.health == fullHealth) << "seed " << seed;
            match.setInput(newcomer,
                           pilot->fly({*arena, match.frame(), newcomer, ship, match.status(newcomer), {}}));
            hasFired = hasFired || match.status(newcomer).reloadTicks > 0;
        }
        EXPECT_TRUE(hasFired) << "seed " << seed;
    }
}

INSTANTIATE_TEST_SUITE_P(BuiltInMaps, BotFight, testing::Values("hills", "canyon", "flat"),
                         [](const auto& map) { return map.param; });

}  // namespace
}  // namespace seeker

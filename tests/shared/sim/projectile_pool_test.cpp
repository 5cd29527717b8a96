#include "shared/sim/projectile_pool.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "shared/sim/ship.hpp"
#include "tests/shared/sim/fixtures.hpp"

namespace seeker {
namespace {

Arena mixedArena() {
    return {"jagged",
            jaggedTerrain(kilometreSquare, 60),
            {{.lifetimeMs = 900, .isBallistic = true, .elevationDeg = 30},
             {.lifetimeMs = 2000,
              .isGuided = true,
              .precision = 20,
              .trackDelayMs = 100,
              .isTerrainFollowing = true},
             {.lifetimeMs = 1500, .isBallistic = true, .isHeatSeeking = true, .relockDelayMs = 250}},
            25};
}

/// Four weaving ships, of which one fires on every tick and one is reborn now and then.
class Skirmish {
public:
    Projectile advance(const Arena& arena) {
        for (Body& ship : frame) {
            const Input input{.turn =
                                  static_cast<std::int8_t>(static_cast<int>(random_.below(63)) - fullTurn)};
            ship = stepShip(ship, input, arena.terrain, arena.tickMs);
        }
        if (random_.chance(0.02)) ++frame[0].life;
        const Launch launch{.shooter = static_cast<Slot>(random_.below(4)),
                            .weapon = static_cast<WeaponId>(random_.below(3)),
                            .target = static_cast<Slot>(random_.below(4))};
        return launchProjectile(nextId_++, launch, arena.rules[launch.weapon], frame);
    }

    Frame frame{shipAt({200, 200, 90}, 10), shipAt({800, 200, 90}, 100), shipAt({500, 500, 90}, 200),
                shipAt({300, 900, 90}, 300)};

private:
    Random random_{6};
    ProjectileId nextId_ = 0xFFFFFF80;
};

TEST(ProjectilePool, StepsExactlyLikeSingleProjectiles) {
    const Arena arena = mixedArena();
    ProjectilePool pool(arena);
    Skirmish skirmish;
    std::vector<Projectile> singles;
    for (int tick = 0; tick < 400; ++tick) {
        const Projectile launched = skirmish.advance(arena);
        std::vector<ProjectileId> expired;
        pool.step(skirmish.frame, expired);

        std::vector<Projectile> survivors;
        for (Projectile single : singles) {
            const Vec3 previous = single.position;
            const bool lives =
                stepProjectile(single, arena.rules[single.weapon], arena.terrain, skirmish.frame);
            ASSERT_EQ(std::ranges::count(expired, single.id), lives ? 0 : 1);
            if (!lives) continue;
            ASSERT_EQ(pool.find(single.id), single);
            const auto place = pool.locate(single.id).value_or(ProjectilePool::Place{});
            ASSERT_EQ(pool.groups()[place.weapon].previous[place.row], previous);
            survivors.push_back(single);
        }
        ASSERT_EQ(pool.size(), survivors.size());
        singles = survivors;
        singles.push_back(launched);
        pool.put(launched, launched.position);
    }
}

// If this changes, old clients can no longer replay a new server's flights: raise the protocol version too.
TEST(Determinism, ASkirmishGivesThePinnedHash) {
    const Arena arena = mixedArena();
    Skirmish skirmish;
    std::uint64_t hash = 0;
    for (int tick = 0; tick < 2000; ++tick) {
        Projectile projectile = skirmish.advance(arena);
        while (stepProjectile(projectile, arena.rules[projectile.weapon], arena.terrain, skirmish.frame)) {
            hash = mixBits(hash ^ hashOf(projectile));
        }
    }
    EXPECT_EQ(hash, 10358649437175158496ULL);
}

TEST(ProjectilePool, PuttingAnIdAgainReplacesItEvenWithAnotherWeapon) {
    const Arena arena = mixedArena();
    ProjectilePool pool(arena);
    pool.put({.id = 1}, {});
    pool.put({.id = 2}, {});
    for (const Projectile& again :
         {Projectile{.id = 1, .ageTicks = 5}, Projectile{.id = 1, .weapon = 2, .lockAgeTicks = 3}}) {
        pool.put(again, {});
        EXPECT_EQ(pool.size(), 2U);
        EXPECT_EQ(pool.find(1), again);
        EXPECT_EQ(pool.find(2), Projectile{.id = 2});
    }
    EXPECT_EQ(pool.groups()[0].size(), 1U);
}

TEST(ProjectilePool, ForgetsWhatIsErasedOrCleared) {
    const Arena arena = mixedArena();
    ProjectilePool pool(arena);
    pool.put({.id = 1}, {});
    pool.put({.id = 2}, {});
    EXPECT_TRUE(pool.erase(2));
    EXPECT_FALSE(pool.erase(2));
    EXPECT_TRUE(pool.find(1));
    pool.clear();
    EXPECT_FALSE(pool.find(1));
    EXPECT_EQ(pool.groups()[0].size(), 0U);
}

}  // namespace
}  // namespace seeker

// Teams, limits, spawn shields, locks and flares, as a player meets them.
#include <gtest/gtest.h>

#include <algorithm>

#include "server/match/flares.hpp"
#include "server/modes/modes.hpp"
#include "tests/shared/pilot/range.hpp"

namespace seeker {
namespace {

constexpr WeaponId killer = 0;
constexpr WeaponId sniffer = 1;
constexpr WeaponId creeper = 2;

/// One that kills at once, and two harmless ones that stay near their shooter.
std::vector<Weapon> killerAndLingerers() {
    return {{.muzzleVelocity = 2000, .isGuided = true, .precision = 100, .directDamage = 1000},
            {.muzzleVelocity = 1, .velInheritFactor = 0, .isHeatSeeking = true},
            {.muzzleVelocity = 1, .velInheritFactor = 0, .isGuided = true}};
}

/// A match on flat ground without turrets.
class Game : public Match {
public:
    explicit Game(MatchRules rules)
        : Match(range::arenaOn("flat", killerAndLingerers()), withoutTurrets(rules), makeMode) {}

    Slot join() {
        const Slot slot = addPlayer("Pilot").value_or(noSlot);
        step();
        return slot;
    }

    void run(int milliseconds) {
        for (int ms = 0; ms < milliseconds; ms += defaultTickMs) step();
    }

    /// Whether a shot that cannot miss does any harm.
    bool shootsDown(Slot shooter, Slot victim, bool shooterLeaves = false) {
        orderLaunch({.shooter = shooter, .weapon = killer, .target = victim});
        step();
        if (shooterLeaves) removePlayer(shooter);
        bool hasHit = false;
        for (int tick = 0; tick < 40; ++tick) {
            step();
            hasHit = hasHit || std::ranges::count(events().explosions, victim, &Explosion::victim) > 0;
        }
        EXPECT_TRUE(hasHit);
        return !frame()[victim].isAlive();
    }

    [[nodiscard]] int count(Team team, bool isBot) const {
        return static_cast<int>(std::ranges::count_if(roster(), [&](const PlayerRecord& record) {
            return record.team == team && record.isBot == isBot;
        }));
    }
    [[nodiscard]] int size(Team team) const { return count(team, true) + count(team, false); }
    [[nodiscard]] auto count(BodyKind kind) const { return std::ranges::count(frame(), kind, &Body::kind); }

private:
    static MatchRules withoutTurrets(MatchRules rules) {
        rules.hasTurrets = false;
        return rules;
    }
};

constexpr MatchRules unshieldedTeams{.mode = GameMode::Teams, .spawnShieldMs = 0};

TEST(Teams, PlayersSpreadEvenlyAndBotsFillUpThroughAnyComingsAndGoings) {
    Game game{{.bots = 5, .mode = GameMode::Teams}};
    std::vector<Slot> players;
    for (int joined = 1; joined <= 4; ++joined) {
        players.push_back(game.join());
        EXPECT_EQ(std::abs(game.count(Team::Blue, false) - game.count(Team::Orange, false)), joined % 2);
        EXPECT_LE(std::abs(game.size(Team::Blue) - game.size(Team::Orange)), 1);
    }
    for (const Slot player : players) {
        if (game.frame()[player].team == Team::Blue) game.removePlayer(player);
    }
    EXPECT_EQ(game.roster().size(), 7);
    EXPECT_EQ(std::abs(game.size(Team::Blue) - game.size(Team::Orange)), 1);

    game.setBotCount(2);
    game.step();

    EXPECT_EQ(game.count(Team::Blue, true), 2);
    for (const PlayerRecord& record : game.roster()) EXPECT_EQ(game.frame()[record.slot].team, record.team);
}

TEST(Teams, FriendsCannotLockOrHurtEachOtherEvenAfterLeaving) {
    Game game{unshieldedTeams};
    const Slot ann = game.join();
    game.join();
    const Slot annsFriend = game.join();
    game.setInput(ann, {.lock = annsFriend});

    EXPECT_FALSE(game.shootsDown(ann, annsFriend));
    EXPECT_EQ(game.status(ann).lock, noSlot);
    EXPECT_FALSE(game.shootsDown(ann, annsFriend, true));
}

TEST(Teams, APilotSpawnsNearerToAFriendThanToTheEnemy) {
    for (std::uint64_t seed = 1; seed <= 10; ++seed) {
        Game game{{.mode = GameMode::Teams, .seed = seed}};
        const Slot ann = game.join();
        const Slot enemy = game.join();
        const Slot annsFriend = game.join();
        const Vec3 at = game.frame()[annsFriend].position();

        EXPECT_LT(distance(at, game.frame()[ann].position()), distance(at, game.frame()[enemy].position()));
    }
}

TEST(Teams, KeepALeaversPointsAndWinTogether) {
    Game game{{.mode = GameMode::Teams, .scoreLimit = 2, .spawnShieldMs = 0}};
    const std::array pilots{game.join(), game.join(), game.join(), game.join()};
    ASSERT_TRUE(game.shootsDown(pilots[1], pilots[0]));
    game.removePlayer(pilots[1]);
    EXPECT_EQ(game.standing(), (Standing{.mode = GameMode::Teams, .scoreLimit = 2, .teamScores = {0, 1}}));

    ASSERT_TRUE(game.shootsDown(pilots[3], pilots[2]));

    EXPECT_TRUE(game.standing().isOver);
    EXPECT_EQ(game.standing().winningTeam, Team::Orange);
    EXPECT_EQ(game.standing().winner, noSlot);
}

TEST(Limits, TheScoreLimitNamesAWinnerWhoseSlotNobodyInherits) {
    Game game{{.scoreLimit = 1, .spawnShieldMs = 0}};
    const Slot ann = game.join();
    const Slot ben = game.join();

    ASSERT_TRUE(game.shootsDown(ben, ann));
    game.removePlayer(ben);

    EXPECT_EQ(game.standing(), (Standing{.scoreLimit = 1, .isOver = true, .winner = ben}));
    EXPECT_NE(game.join(), ben);
}

TEST(Limits, OnceTimeIsUpShipsFlyButNothingFiresOrIsHurt) {
    Game game{{.timeLimitS = 1, .spawnShieldMs = 0, .firstTick = 1000}};
    const Slot ann = game.join();
    const Slot ben = game.join();
    while (game.tick() < 1030) game.step();
    EXPECT_FALSE(game.standing().isOver);

    EXPECT_FALSE(game.shootsDown(ann, ben));
    const Body before = game.frame()[ann];
    game.setInput(ann, {.fire = true, .flare = true});
    game.step();

    EXPECT_EQ(game.standing(), (Standing{.endTick = 1031, .isOver = true}));
    EXPECT_TRUE(game.events().launches.empty());
    EXPECT_EQ(game.count(BodyKind::Flare), 0);
    EXPECT_NE(game.frame()[ann].position(), before.position());
}

TEST(Limits, TheLeaderWinsOnTimeAndASharedLeadIsADraw) {
    const auto winnerOf = [](int first, int second, int third) {
        Game game{{.timeLimitS = 1}};
        for (const int score : {first, second, third})
            EXPECT_TRUE(game.restorePlayer({.name = "Pilot", .score = score}));
        game.run(1100);
        EXPECT_TRUE(game.standing().isOver);
        return game.standing().winner;
    };

    EXPECT_EQ(winnerOf(2, 2, 3), 2);
    EXPECT_EQ(winnerOf(3, 2, 2), 0);
    EXPECT_EQ(winnerOf(3, 1, 3), noSlot);
}

TEST(Limits, ASwarmHasNoTeamsLimitsShieldsOrFlares) {
    Game game{{.bots = 2, .mode = GameMode::Teams, .scoreLimit = 1, .timeLimitS = 1, .swarm = 10}};
    const Slot ann = game.join();
    EXPECT_FALSE(game.frame()[ann].isShielded);
    game.setInput(ann, {.flare = true});

    game.run(1500);

    EXPECT_EQ(game.standing(), Standing{});
    EXPECT_EQ(game.size(Team::None), 3);
    EXPECT_EQ(game.count(BodyKind::Flare), 0);
}

TEST(SpawnShield, ProtectsEachLifeForAWhile) {
    Game game{{}};
    const Slot ann = game.join();
    const Slot ben = game.join();
    EXPECT_FALSE(game.shootsDown(ann, ben));

    game.run(1300);
    EXPECT_TRUE(game.shootsDown(ann, ben));

    game.run(game.status(ben).respawnTicks * defaultTickMs);
    EXPECT_TRUE(game.frame()[ben].isShielded);
}

TEST(SpawnShield, EndsWithTheShipsFirstShot) {
    Game game{{}};
    const Slot ann = game.join();
    const Slot ben = game.join();
    game.setInput(ben, {.weapon = creeper, .fire = true});
    game.step();
    game.setInput(ben, {.heightM = maxShipHeightM});

    EXPECT_TRUE(game.shootsDown(ann, ben));
}

TEST(Locks, AShotHomesOnExactlyWhatTheStatusBeforeItPromised) {
    Match match{range::arenaOn("flat", {{.lifetimeMs = 64, .isGuided = true, .reloadTimeMs = 0}}),
                {.hasTurrets = false},
                makeMode};
    const Slot ann = match.addPlayer("Ann").value_or(noSlot);
    const Slot ben = match.addPlayer("Ben").value_or(noSlot);
    int homingShots = 0;
    for (int tick = 0; tick < 40; ++tick) {
        const bool wasLocked = match.status(ann).isLocked();
        match.setInput(ann, {.lock = tick < 30 ? ben : noSlot, .fire = true});
        match.step();

        ASSERT_EQ(match.events().launches.at(0).target, wasLocked ? ben : noSlot) << tick;
        homingShots += wasLocked ? 1 : 0;
    }
    EXPECT_EQ(homingShots, 15);
}

TEST(FlareStock, IsSpentOneAtATimeAndRecharges) {
    Game game{{}};
    const Slot ann = game.join();
    game.setInput(ann, {.flare = true});
    game.run(200);
    EXPECT_EQ(game.count(BodyKind::Flare), 1);
    EXPECT_EQ(game.status(ann).flares, flareStock - 1);

    game.run(flareStock * flareIntervalMs + flareBurnMs);
    EXPECT_EQ(game.count(BodyKind::Flare), 0);
    EXPECT_EQ(game.status(ann).flares, 0);

    game.setInput(ann, {});
    game.run(flareRechargeMs);
    EXPECT_EQ(game.status(ann).flares, 1);
}

TEST(Flare, OnlyCoastsAndItsSlotReturnsAsAnotherLife) {
    Game game{{}};
    const Slot ann = game.join();
    game.setInput(ann, {.flare = true});
    game.step();
    game.setInput(ann, {});
    const Body born = game.frame().at(1);

    for (Body expected = born; game.frame()[1].isAlive(); game.step()) {
        ASSERT_EQ(game.frame()[1], expected);
        expected = coast(expected, defaultTickMs);
    }
    game.setInput(ann, {.flare = true});
    game.step();

    EXPECT_EQ(game.frame()[1].kind, BodyKind::Flare);
    EXPECT_GT(game.frame()[1].life, born.life);
}

TEST(Flare, LuresOnlyNearHeatSeekersThatChaseItsShip) {
    Game game{{}};
    const Slot ann = game.join();
    const Slot ben = game.join();
    const ProjectileId lured = game.nextProjectileId();
    game.orderLaunch({.shooter = ann, .weapon = sniffer, .target = ann});
    game.orderLaunch({.shooter = ann, .weapon = sniffer, .target = ben});
    game.orderLaunch({.shooter = ann, .weapon = creeper, .target = ann});
    game.orderLaunch({.shooter = ben, .weapon = sniffer, .target = ann});
    game.step();

    game.setInput(ann, {.flare = true});
    game.step();

    ASSERT_EQ(game.projectiles().size(), 4);
    EXPECT_EQ(game.events().retargets, std::vector{lured});
    const Body* decoy = findBody(game.frame(), game.projectiles().find(lured).value_or(Projectile{}).target);
    EXPECT_TRUE(decoy != nullptr && decoy->kind == BodyKind::Flare);
    game.step();
    EXPECT_TRUE(game.events().retargets.empty());
}

TEST(Flare, AFullSkyCostsNoStockAndLeavesRoomForEveryShip) {
    Game game{{}};
    const int earlyShips = maxFlares + 6;
    for (int ship = 0; ship < earlyShips; ++ship)
        game.setInput(game.addPlayer("Early").value_or(noSlot), {.flare = true});
    game.step();
    EXPECT_EQ(game.status(earlyShips - 1).flares, flareStock);

    game.setBotCount(maxShips);
    game.step();

    EXPECT_EQ(game.count(BodyKind::Flare), maxFlares);
    EXPECT_EQ(game.count(BodyKind::Ship), maxShips);
    EXPECT_LE(game.frame().size(), maxSlots);
}

}  // namespace
}  // namespace seeker

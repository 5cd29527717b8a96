#include "tests/server/modes/sortie.hpp"

namespace seeker {
namespace {

class Taking : public testing::Test {
protected:
    void fetch(PickupKind kind) {
        const auto isTaken = [&] {
            const std::vector<Pickup>& pickups = game.props().pickups;
            if (const auto pickup = std::ranges::find(pickups, kind, &Pickup::kind); pickup != pickups.end())
                game.send(pilot, pickup->position);
            return std::ranges::count(game.feats, Feat{Feat::Kind::Pickup, pilot, static_cast<int>(kind)}) >
                   0;
        };
        ASSERT_TRUE(game.runUntil(isTaken));
    }

    static Weapon sting() {
        Weapon weapon = deathRay();
        weapon.directDamage = 80;
        return weapon;
    }

    Sortie game{{.hasTurrets = false, .hasPickups = true, .spawnShieldMs = 0},
                range::arenaOn("flat", {sting()})};
    Slot pilot = game.join();
};

TEST_F(Taking, ARepairGivesSixty) {
    const Slot other = game.join();
    game.orderLaunch({.shooter = other, .target = pilot});
    ASSERT_TRUE(game.runUntil([&] { return game.frame()[pilot].health == 20; }, 2));
    game.removePlayer(other);

    fetch(PickupKind::Repair);
    game.advance();
    EXPECT_EQ(game.frame()[pilot].health, 80);
}

TEST_F(Taking, FlaresDoubleTheRack) {
    fetch(PickupKind::Flares);
    game.run(10);
    EXPECT_EQ(game.status(pilot).flares, 6);
}

TEST_F(Taking, ASalvoMakesOneShotFive) {
    fetch(PickupKind::Salvo);
    EXPECT_TRUE(game.status(pilot).hasSalvo);
    for (const ProjectileId launched : {5, 6}) {
        game.setInput(pilot, {.fire = true});
        game.step();
        game.setInput(pilot, {});
        for (int tick = 0; tick < 40; ++tick) game.step();
        EXPECT_EQ(game.nextProjectileId(), launched);
    }
}

TEST(Pickups, AreThereOnlyIfAskedForAndBotsGoOutOfTheirWayForThem) {
    Sortie plain{{.bots = 7}, range::arenaOn("hills")};
    plain.run(20);
    EXPECT_EQ(plain.props(), Props{});

    // A lobby's bots only wander, so they show how many are met by chance.
    const auto takenIn = [](bool isLobby) {
        Sortie game{{.bots = 7, .hasPickups = true, .isLobby = isLobby}, range::arenaOn("hills")};
        game.run(120);
        return game.count(Feat::Kind::Pickup);
    };
    EXPECT_GE(takenIn(false), std::max<std::ptrdiff_t>(15, 2 * takenIn(true)));
}

}  // namespace
}  // namespace seeker

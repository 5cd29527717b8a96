// A match must come out the same, to the last bit, under every compiler and optimisation level. After a
// deliberate change to the rules, the bots or the built-in weapons, pin the new hash here.
#include <gtest/gtest.h>

#include "server/modes/modes.hpp"
#include "tests/shared/pilot/range.hpp"

namespace seeker {
namespace {

/// Rough ground of the test's own, so that reshaping a built-in map leaves the hashes alone.
std::shared_ptr<const Arena> roughArena() {
    constexpr int side = 17;
    Random random{1};
    std::vector<std::uint16_t> samples(std::size_t{side} * side);
    for (std::uint16_t& sample : samples) sample = static_cast<std::uint16_t>(random.below(25'000));
    const Terrain terrain{{.columns = side, .rows = side, .cellM = 128}, samples};
    return std::make_shared<Arena>("rough", terrain, builtInWeapons(), defaultTickMs);
}

/// Folds every body and projectile of every tick into one number.
std::uint64_t hashOfMatch(const MatchRules& rules, int ticks) {
    Match match{roughArena(), rules, makeMode};
    std::uint64_t hash = 0;
    for (int tick = 0; tick < ticks; ++tick) {
        match.step();
        for (const Body& body : match.frame()) {
            for (const int field :
                 {body.x, body.y, body.z, int{body.heading}, int{body.life}, int{body.health}}) {
                hash = mixBits(hash + static_cast<std::uint32_t>(field));
            }
        }
        // A sum, because the order of the pool's rows is its own affair.
        for (const ProjectileGroup& group : match.projectiles().groups()) {
            for (std::size_t row = 0; row < group.size(); ++row) hash += hashOf(group[row]);
        }
    }
    return hash;
}

TEST(PinnedMatch, TenMinutesOfBotsAndTurrets) {
    EXPECT_EQ(hashOfMatch({.bots = 8, .seed = 2}, 18'750), 11147946596220956877U);
}

TEST(PinnedMatch, TeamsWithFlaresToTheScoreLimit) {
    const MatchRules rules{
        .bots = 8, .botSkill = BotSkill::Hard, .mode = GameMode::Teams, .scoreLimit = 25, .seed = 2};
    Match match{roughArena(), rules, makeMode};
    std::size_t lured = 0;
    while (!match.standing().isOver && match.tick() < 18'750) {
        match.step();
        lured += match.events().retargets.size();
    }

    EXPECT_TRUE(match.standing().isOver);
    EXPECT_GT(lured, 10);
    EXPECT_EQ(hashOfMatch(rules, static_cast<int>(match.tick()) + 100), 12996086456576335919U);
}

TEST(PinnedMatch, TheStandardLoad) {
    EXPECT_EQ(hashOfMatch({.bots = 16, .swarm = 500, .swarmWeapon = range::skimmer, .seed = 2}, 600),
              9935298142967536038U);
}

}  // namespace
}  // namespace seeker

// A match must come out the same, to the last bit, under every compiler and optimisation level. After a
// deliberate change to the rules, the bots, the built-in weapons or the map, pin the new hash here.
#include <gtest/gtest.h>

#include "server/match/match.hpp"
#include "tests/shared/pilot/range.hpp"

namespace seeker {
namespace {

/// Folds every body and projectile of every tick into one number.
std::uint64_t hashOfMatch(const MatchRules& rules, int ticks) {
    Match match{range::arenaOn("hills"), rules};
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
    EXPECT_EQ(hashOfMatch({.bots = 8, .seed = 2}, 18'750), 10372420554667615104U);
}

TEST(PinnedMatch, TheStandardLoad) {
    EXPECT_EQ(hashOfMatch({.bots = 16, .swarm = 500, .swarmWeapon = range::skimmer, .seed = 2}, 600),
              15883874755526390223U);
}

}  // namespace
}  // namespace seeker

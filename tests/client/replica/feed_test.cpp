#include <gtest/gtest.h>

#include "client/replica/scene_builder.hpp"
#include "server/modes/modes.hpp"
#include "shared/content/weapons.hpp"
#include "shared/maps/maps.hpp"

namespace seeker {
namespace {

/// A feed with no network behind it: it reads a match directly.
void feedTick(const Match& match, Tracks& followed, Replica& replica) {
    const TrackAddress address{.tick = match.tick(), .isAbsolute = followed.all().empty()};
    std::vector<TrackChange> changes;
    followed.follow(match.frame(), match.inputs(), changes);
    const std::vector<TrackPiece> tracks{{address, changes}};
    std::vector<NumberedLaunch> launches;
    ProjectileId id = match.events().firstLaunchId;
    for (const Launch& launch : match.events().launches) launches.push_back({id++, launch});
    std::vector<ProjectileUpdate> ends;
    for (const Explosion& explosion : match.events().explosions) {
        ends.push_back(
            {.id = explosion.id, .mask = dirty::explosion, .explosion = {match.tick(), explosion.impact}});
    }
    replica.take({match.tick(), tracks, launches, ends});
    replica.advance({.display = static_cast<double>(match.tick())}, {});
}

TEST(Feed, AReplicaShowsAMatchExactlyWithoutANetwork) {
    const std::vector<Weapon> weapons = loadWeapons({}).weapons;
    const auto arena =
        std::make_shared<const Arena>("hills", loadMap({.nameOrFile = "hills"}), weapons, defaultTickMs);
    Match match{arena, {.bots = 20, .swarm = 300}, makeMode};
    Replica replica{*arena, {}};
    replica.start({.tick = match.tick() + 1});

    for (Tracks followed{*arena}; match.tick() < 200;) {
        match.step();
        feedTick(match, followed, replica);
    }

    ASSERT_GT(match.projectiles().size(), 200U);
    EXPECT_EQ(replica.replay().pool().size(), match.projectiles().size());
    for (const ProjectileGroup& group : match.projectiles().groups()) {
        for (std::size_t row = 0; row < group.size(); ++row)
            EXPECT_EQ(replica.replay().pool().find(group.id[row]), group[row]);
    }
    SceneBuilder scenes;
    EXPECT_GE(scenes.build(replica, {}, {}, {}).bodies.size(), 20U);
}

}  // namespace
}  // namespace seeker

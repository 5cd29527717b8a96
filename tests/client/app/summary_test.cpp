#include "client/app/summary.hpp"

#include <gtest/gtest.h>

namespace seeker {
namespace {

TEST(Summary, CountsThePlayersOwnDeedsAndNoRespawnAsFlight) {
    using Kind = SceneEffect::Kind;
    Summary summary;
    summary.setView("top");
    summary.addFrame({.ownSlot = 0, .ownShip = SceneBody{.velocity = {60, 0, 0}}}, {});
    summary.addFrame({.effects = {{.kind = Kind::Launch, .shooter = 0},
                                  {.kind = Kind::Launch, .shooter = 1},
                                  {.kind = Kind::Explosion, .shooter = 0, .victim = 1},
                                  {.kind = Kind::Explosion, .shooter = 0},
                                  {.kind = Kind::Explosion, .shooter = 1, .victim = 0}},
                      .ownSlot = 0,
                      .ownShip = SceneBody{.position = {3, 4, 0}}},
                     std::vector<Kill>{
                         {.killer = 0, .victim = 1}, {.killer = 0, .victim = 0}, {.killer = 1, .victim = 2}});
    summary.addFrame({.ownSlot = 0, .ownShip = SceneBody{.life = 1, .position = {900, 0, 0}}}, {});

    EXPECT_EQ(summary.json(),
              R"({"frames":3,"view":"top","metres_flown":5.0,"top_speed_mps":60.0,"shots_seen":2,)"
              R"("shots_fired":1,"hits_landed":1,"kills":1,"deaths":1,"desyncs":0,)"
              R"("scoreboard":[],"chat":[]})");
}

}  // namespace
}  // namespace seeker

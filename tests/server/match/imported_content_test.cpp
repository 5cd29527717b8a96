// Matches on the maps and with the weapons that people bring.
#include <gtest/gtest.h>

#include <cmath>

#include "server/modes/modes.hpp"
#include "shared/content/torque_script.hpp"

namespace seeker {
namespace {

Terrain rollingGround(const TerrainShape& shape) {
    std::vector<std::uint16_t> samples;
    for (int row = 0; row < shape.rows; ++row) {
        for (int column = 0; column < shape.columns; ++column) {
            samples.push_back(
                static_cast<std::uint16_t>(2000 + 480 * std::sin(column / 9.0) * std::cos(row / 7.0)));
        }
    }
    return {shape, std::move(samples)};
}

TEST(ImportedContent, BotsScoreOnTinyNarrowFlatAndVastMapsWithAScriptsWeapons) {
    std::vector<Weapon> weapons = builtInWeapons();
    weapons.push_back(parseTorqueScript("datablock ProjectileData(Harmless) {};", "a.cs").weapons.at(0));
    constexpr float torqueLevelM = 1.F / 32;
    for (const TerrainShape shape :
         {TerrainShape{2, 2, 8, torqueLevelM}, TerrainShape{17, 17, 8, torqueLevelM},
          TerrainShape{400, 12, 8, torqueLevelM}, TerrainShape{65, 257, 8, 0},
          TerrainShape{200, 200, 100, torqueLevelM},
          // Surveys: the floor of an ocean, and 3 km of mountains.
          TerrainShape{129, 129, 30, torqueLevelM, -10900}, TerrainShape{129, 129, 90, 3.125F, -400}}) {
        Match match{std::make_shared<Arena>("odd", rollingGround(shape), weapons, defaultTickMs),
                    {.bots = 6},
                    makeMode};
        for (int elapsedMs = 0; elapsedMs < 120'000; elapsedMs += defaultTickMs) match.step();

        int score = 0;
        for (const PlayerRecord& bot : match.roster()) score += bot.score;
        EXPECT_GE(score, 6) << shape.columns << " x " << shape.rows;
    }
}

}  // namespace
}  // namespace seeker

// Seeded matches among bots. They print the tables of docs/matches.md. SEEKER_BALANCE_SEEDS sets how many are
// played.
#include <fmt/core.h>

#include <cstdlib>

#include "server/match/bases.hpp"
#include "shared/pilot/targeting.hpp"
#include "tests/server/modes/sortie.hpp"

namespace seeker {
namespace {

int seedCount(int usual) {
    const char* text = std::getenv("SEEKER_BALANCE_SEEDS");
    return text != nullptr ? std::stoi(text) : usual;
}

/// As the menu sets it up.
MatchRules eveningRules(GameMode mode, int bots, int seed) {
    return {.bots = bots,
            .mode = mode,
            .scoreLimit = std::nullopt,
            .timeLimitS = 600,
            .hasPickups = true,
            .hasLobby = true,
            .seed = static_cast<std::uint64_t>(seed)};
}

double playOut(Sortie& game) {
    EXPECT_TRUE(game.runUntil([&] { return game.standing().isOver; }, 601));
    return static_cast<double>(game.tick()) * defaultTickMs / 60'000;
}

/// Stands for a map from a file: it rises to the east, and has ridges only in the north.
std::shared_ptr<const Arena> lopsidedArena() {
    const Terrain hills = loadMap({"hills"});
    std::vector<std::uint16_t> samples;
    for (int row = 0; row < 257; ++row) {
        for (int column = 0; column < 257; ++column)
            samples.push_back(column * 100 + hills.samples()[row * 257 + column] * row / 400);
    }
    return std::make_shared<const Arena>("lopsided", Terrain{hills.shape(), samples}, builtInWeapons(),
                                         defaultTickMs);
}

TEST(Balance, NeitherBaseIsFavouredOnAnyMap) {
    std::vector arenas{lopsidedArena()};
    for (const std::string_view map : builtInMapNames()) arenas.push_back(range::arenaOn(std::string{map}));
    const int seeds = seedCount(4);
    for (const auto& arena : arenas) {
        std::array<int, 3> wins{};
        std::array<int, 2> captures{};
        double minutes = 0;
        int blueWestCount = 0;
        for (int seed = 1; seed <= seeds; ++seed) {
            Sortie game{eveningRules(GameMode::CaptureTheFlag, 8, seed), arena};
            const bool isBlueWest = game.props().flags.at(0).base == findFairBases(arena->terrain)[0];
            minutes += playOut(game) / seeds;
            // By the end that they start at, since the toss alone would make the teams even.
            auto [west, east] = game.standing().teamScores;
            if (!isBlueWest) std::swap(west, east);
            blueWestCount += isBlueWest ? 1 : 0;
            wins = {wins[0] + (west == east ? 1 : 0), wins[1] + (west > east ? 1 : 0),
                    wins[2] + (west < east ? 1 : 0)};
            captures = {captures[0] + west, captures[1] + east};
        }
        fmt::print("{:9} wins {}:{}, {} drawn; captures {}:{}; {:.1f} min\n", arena->mapName, wins[1],
                   wins[2], wins[0], captures[0], captures[1], minutes);
        // Three standard deviations of a fair coin.
        EXPECT_LE(std::abs(captures[0] - captures[1]), 3 * std::sqrt(captures[0] + captures[1]))
            << arena->mapName;
        EXPECT_GE(captures[0] + captures[1], 4 * seeds) << arena->mapName;
        EXPECT_TRUE(blueWestCount > 0 && blueWestCount < seeds) << "the teams toss for ends";
        EXPECT_NEAR(minutes, 7.5, 2.51) << arena->mapName;
    }
}

TEST(Balance, BetterBotsGetFurtherInAStorm) {
    const int seeds = seedCount(2);
    std::array<double, 3> overall{};
    for (const std::string_view map : builtInMapNames()) {
        const auto arena = range::arenaOn(std::string{map});
        std::array<double, 3> waves{};
        std::array<double, 3> minutes{};
        for (std::size_t skill = 0; skill < waves.size(); ++skill) {
            for (int seed = 1; seed <= seeds; ++seed) {
                MatchRules rules = eveningRules(GameMode::Storm, 4, seed);
                rules.botSkill = static_cast<BotSkill>(skill);
                Sortie game{rules, arena};
                minutes.at(skill) += playOut(game) / seeds;
                waves.at(skill) += game.standing().scoreOf(Team::Blue) / static_cast<double>(seeds);
            }
            overall.at(skill) += waves.at(skill) / static_cast<double>(builtInMapNames().size());
        }
        fmt::print("{:9} waves {:.1f}, {:.1f}, {:.1f} in {:.1f}, {:.1f}, {:.1f} min\n", map, waves[0],
                   waves[1], waves[2], minutes[0], minutes[1], minutes[2]);
        EXPECT_GT(waves[2], waves[0]) << map;
    }
    EXPECT_GT(overall[1], overall[0] + 1);
    EXPECT_GT(overall[2], overall[1] + 1);
}

TEST(Balance, EightPilotsFightForFiveToTenMinutesAndMapsDiffer) {
    const int seeds = seedCount(1);
    std::vector<double> sightShares;
    for (const std::string_view map : builtInMapNames()) {
        const auto arena = range::arenaOn(std::string{map});
        std::array<double, 2> minutes{};
        int pairs = 0;
        int inSight = 0;
        for (int seed = 1; seed <= seeds; ++seed) {
            Sortie freeForAll{eveningRules(GameMode::FreeForAll, 8, seed), arena};
            minutes[0] += playOut(freeForAll) / seeds;
            Sortie teams{eveningRules(GameMode::Teams, 8, seed), arena};
            minutes[1] += playOut(teams) / seeds;
        }
        Random random{1};
        const Terrain& terrain = arena->terrain;
        const auto cruising = [&](Vec3 at) {
            return Vec3{at.x, at.y, terrain.heightAt(at.x, at.y) + defaultShipHeightM};
        };
        for (; pairs < 2000; ++pairs) {
            const Vec3 middle{random.between(200, terrain.widthM() - 200),
                              random.between(200, terrain.depthM() - 200), 0};
            const Vec3 half = directionOf(static_cast<Angle>(random.next())) * 200;
            inSight += hasLineOfSight(terrain, cruising(middle - half), cruising(middle + half)) ? 1 : 0;
        }
        sightShares.push_back(inSight / static_cast<double>(pairs));
        fmt::print("{:9} ffa {:.1f} min, teams {:.1f} min; in sight at 400 m {:.0f}%\n", map, minutes[0],
                   minutes[1], 100 * sightShares.back());
        EXPECT_NEAR(minutes[1], 7.5, 2.5) << map;
    }
    EXPECT_GT(std::ranges::max(sightShares), 2 * std::ranges::min(sightShares));
}

}  // namespace
}  // namespace seeker

#include "client/hud/tally_line.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace seeker {

std::string describeWins(const WinTally& tally, std::span<const PlayerRecord> roster) {
    constexpr std::size_t mostNamed = 4;
    if (tally.matches == 0) return "";
    std::vector<const PlayerRecord*> winners;
    for (const PlayerRecord& player : roster) {
        if (player.wins > 0) winners.push_back(&player);
    }
    std::ranges::stable_sort(winners, std::greater{}, &PlayerRecord::wins);
    winners.resize(std::min(winners.size(), mostNamed));
    std::vector<std::string> names;
    names.reserve(mostNamed + 1);
    for (const PlayerRecord* player : winners)
        names.push_back(fmt::format("{} {}", player->name, player->wins));
    if (tally.botWins > 0) names.push_back(fmt::format("bots {}", tally.botWins));

    std::vector<std::string> parts;
    const auto [blue, orange] = tally.teamWins;
    if (blue + orange > 0) parts.push_back(fmt::format("Blue {}, Orange {}", blue, orange));
    if (!names.empty()) parts.push_back(fmt::format("{}", fmt::join(names, ", ")));
    if (!parts.empty()) parts.front().insert(0, "Wins: ");
    if (const auto waves = tally.mostWaves)
        parts.push_back(fmt::format("Best storm: {} wave{}", *waves, waves == 1 ? "" : "s"));
    return parts.empty() ? "Wins: none yet" : fmt::format("{}", fmt::join(parts, " · "));
}

}  // namespace seeker

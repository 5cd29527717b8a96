// What both ends must know of a mode. Its rules are the server's alone, in server/modes.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace seeker {

enum class GameMode : std::uint8_t { FreeForAll, Teams, CaptureTheFlag, Storm };

enum class Sides : std::uint8_t { None, Two, AllBlue };

struct ModeFacts {
    [[nodiscard]] constexpr int usualScoreLimit(bool hasLobby) const {
        return hasLobby ? lobbyLimit : plainLimit;
    }

    /// As it is typed, and as it is shown.
    std::string_view name;
    std::string_view label;
    std::string_view summary;
    Sides sides = Sides::None;
    /// What the score limit counts.
    std::string_view points;
    bool isScoredByKills = false;
    /// The score limit unless one is given. With a lobby, four against four should last five to ten minutes.
    int plainLimit = 0;
    int lobbyLimit = 0;
};

/// Indexed by GameMode.
inline constexpr std::array modeFacts{
    ModeFacts{"ffa", "Free for all", "Shoot down anyone.", Sides::None, "kills", true, 15, 25},
    ModeFacts{"teams", "Two teams", "Shoot down the other team.", Sides::Two, "kills", true, 15, 70},
    ModeFacts{"ctf", "Capture the flag", "Bring their flag to yours, while yours is at home.", Sides::Two,
              "captures", false, 5, 6},
    ModeFacts{"storm", "Storm", "Outlast each wave together, and destroy its launchers.", Sides::AllBlue,
              "waves", false, 0, 0},
};

[[nodiscard]] constexpr const ModeFacts& factsOf(GameMode mode) {
    return modeFacts.at(static_cast<std::size_t>(mode));
}

/// One text of each mode, indexed by GameMode.
[[nodiscard]] constexpr auto modeTexts(std::string_view ModeFacts::*text) {
    std::array<std::string_view, modeFacts.size()> texts;
    for (std::size_t mode = 0; mode < texts.size(); ++mode) texts.at(mode) = modeFacts.at(mode).*text;
    return texts;
}

}  // namespace seeker

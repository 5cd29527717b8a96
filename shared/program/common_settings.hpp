// Rows that stand in more than one table: the server's, the lab's commands', or the player's preferences.
#pragma once

#include <array>

#include "shared/maps/maps.hpp"
#include "shared/pilot/pilot.hpp"
#include "shared/program/setting_fields.hpp"
#include "shared/sim/standing.hpp"

namespace seeker {

/// Indexed by BotSkill: as it is typed, and as the menu shows it.
inline constexpr auto botSkillNames = std::to_array<std::string_view>({"easy", "normal", "hard"});
inline constexpr std::array<std::string_view, botSkillNames.size()> botSkillLabels{"Easy", "Normal", "Hard"};
/// Indexed by GameMode.
inline constexpr auto modeNames = modeTexts(&ModeFacts::name);
inline constexpr auto modeLabels = modeTexts(&ModeFacts::label);
/// Indexed by Team.
inline constexpr auto teamNames = std::to_array<std::string_view>({"none", "blue", "orange"});

[[nodiscard]] Setting botsSetting(int& bots);
[[nodiscard]] Setting botSkillSetting(BotSkill& skill);
[[nodiscard]] Setting modeSetting(GameMode& mode);

[[nodiscard]] Setting mapSetting(MapChoice& choice);
/// How a heightmap file is read.
[[nodiscard]] std::vector<Setting> heightmapSettings(MapChoice& choice);

/// --seconds.
[[nodiscard]] Setting durationSetting(std::optional<Time>& duration, std::string help,
                                      std::string defaultNote = "");

[[nodiscard]] Setting passwordSetting(std::string& password, std::string help);
/// For a program without a settings file. It sets the password from the environment now.
[[nodiscard]] Flag passwordFlag(std::string& password, std::string help);

}  // namespace seeker

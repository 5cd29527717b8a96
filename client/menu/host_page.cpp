#include "client/menu/host_page.hpp"

#include <fmt/core.h>
#include <imgui.h>

#include "client/menu/menu_widgets.hpp"
#include "client/ui/imgui_versions.hpp"
#include "shared/program/common_settings.hpp"

namespace seeker {
namespace {

using Line = std::optional<std::string>;

constexpr float rulesWidth = 520;
constexpr float hostColumnHeight = 226;
constexpr int mostBotsOnPanel = 63;
constexpr int mostPointsOnPanel = 1000;
constexpr int mostMinutesOnPanel = 120;

Line showMapsAndModes(const HostOverview& server, const Session& session, MapChooser& maps) {
    Line line;
    std::vector<MapChooser::Offer> offers;
    offers.reserve(server.maps.size());
    for (const std::string& title : server.maps) offers.push_back({title});
    if (const auto map = maps.show(offers, session.arena() ? session.arena()->mapName : ""))
        line = "map " + server.maps[*map];
    if (const auto mode = menu::choice("Mode", modeLabels, static_cast<std::size_t>(server.rules.mode)))
        line = fmt::format("mode {}", modeNames.at(*mode));
    return line;
}

Line showRules(MatchRules rules) {
    Line line;
    const ModeFacts& mode = factsOf(rules.mode);
    int points = rules.scoreLimit.value_or(mode.usualScoreLimit(rules.hasLobby));
    if (menu::stepper("Score limit", points, mostPointsOnPanel, mode.isScoredByKills ? 5 : 1,
                      fmt::format(" {}", mode.points)))
        line = fmt::format("set score_limit {}", points);
    int minutes = (rules.timeLimitS + 59) / 60;
    if (menu::stepper("Time limit", minutes, mostMinutesOnPanel, 1, " min"))
        line = fmt::format("set time_limit {}", 60 * minutes);
    if (menu::stepper("Bots", rules.bots, mostBotsOnPanel)) line = fmt::format("bots {}", rules.bots);
    if (const auto skill =
            menu::choice("Their skill", botSkillLabels, static_cast<std::size_t>(rules.botSkill)))
        line = fmt::format("set bot_skill {}", botSkillNames.at(*skill));
    if (menu::toggle("Pickups", rules.hasPickups))
        line = fmt::format("set pickups {}", rules.hasPickups ? "on" : "off");
    return line;
}

Line showPlayers(const HostOverview& server, const Session& session) {
    Line line;
    const float widthPx = menu::toPixels(96);
    for (const HostOverview::Player& player : server.players) {
        ImGui::PushID(static_cast<int>(player.id));
        menu::label(player.isSpectator ? player.name + " (watching)" : player.name, 230);
        for (const Team team : {Team::Blue, Team::Orange}) {
            const std::string_view name = teamNames.at(static_cast<std::size_t>(team));
            if (player.isSpectator || session.match().standing.sides() != Sides::Two) {
                ImGui::Dummy({widthPx, 1});
            } else if (menu::button({team == Team::Blue ? "Blue" : "Orange", widthPx, player.team == team})) {
                line = fmt::format("move {} {}", player.id, name);
            }
            ImGui::SameLine();
        }
        if (player.isHost) {
            ImGui::NewLine();
        } else if (menu::button({"Kick"})) {
            line = fmt::format("kick {}", player.id);
        }
        ImGui::PopID();
    }
    return line;
}

Line showFlow(const HostOverview& server, const MatchNotice& match, bool isAlone) {
    Line line;
    const auto offer = [&line](const char* id, const char* words, const char* command) {
        if (menu::button(id, {.words = words, .widthPx = menu::toPixels(240), .height = 46})) line = command;
        ImGui::SameLine();
    };
    const bool isLobby = match.standing.isLobby;
    offer("start", isLobby ? "Start now" : "Restart", isLobby ? "start" : "restart");
    if (!isLobby && server.rules.hasLobby) offer("lobby", "Back to the lobby", "lobby");
    const bool isPaused = match.evening.isPaused;
    if (!isAlone) offer("pause", isPaused ? "Resume" : "Pause", isPaused ? "resume" : "pause");
    return line;
}

}  // namespace

std::optional<std::string> showHostPage(const HostOverview& server, const Session& session, MapChooser& maps,
                                        bool isAlone) {
    Line line = showMapsAndModes(server, session, maps);
    const auto take = [&line](Line pressed) {
        if (pressed) line = std::move(pressed);
    };
    gui::beginFlatChild("Rules", {menu::toPixels(rulesWidth), menu::toPixels(hostColumnHeight)});
    take(showRules(server.rules));
    ImGui::EndChild();
    ImGui::SameLine(0, menu::toPixels(28));
    gui::beginFlatChild("Players", {0, menu::toPixels(hostColumnHeight)});
    take(showPlayers(server, session));
    ImGui::EndChild();
    take(showFlow(server, session.match(), isAlone));
    return line;
}

}  // namespace seeker

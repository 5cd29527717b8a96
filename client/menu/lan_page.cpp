#include "client/menu/lan_page.hpp"

#include <fmt/core.h>
#include <imgui.h>
#include <spdlog/spdlog.h>

#include <cctype>

#include "client/menu/menu_widgets.hpp"
#include "client/ui/imgui_versions.hpp"

namespace seeker {
namespace {

constexpr float listHeight = 290;
constexpr std::array<float, 5> columnWidths{340, 170, 170, 80, 120};

std::string capitalised(std::string word) {
    word.front() = static_cast<char>(std::toupper(word.front()));
    return word;
}

std::vector<std::string> describe(const LanGame& game) {
    const ServerInfo& info = game.info;
    const std::string bots =
        info.bots > 0 ? fmt::format(" + {} bot{}", info.bots, info.bots > 1 ? "s" : "") : "";
    return {info.name, info.map, fmt::format("{}/{}{}", info.players, info.maxPlayers, bots),
            fmt::format("{:.0f} ms", toMs(game.ping)), capitalised(game.access())};
}

}  // namespace

void LanPage::search(Time now) {
    failure_.clear();
    hasOfferedGame_ = false;
    try {
        search_.emplace(now);
    } catch (const std::runtime_error& error) {
        failure_ = error.what();
    }
}

void LanPage::update(Time now) {
    if (!search_ || search_->isDone()) return;
    search_->update(now);
    if (search_->isDone()) spdlog::info("LAN games found: {}", search_->games().size());
}

std::string LanPage::describeEmptyList() const {
    if (!search_) return "Could not search: " + failure_;
    return search_->isDone() ? "No games found. Ask someone to choose \"Host a game\", then search again."
                             : "Searching…";
}

std::optional<LanGame> LanPage::show(Time now) {
    update(now);
    const std::span<const LanGame> games = search_ ? search_->games() : std::span<const LanGame>{};
    std::optional<LanGame> picked;
    if (ImGui::IsWindowAppearing()) hasOfferedGame_ = false;
    ImGui::Dummy({menu::shareOfRow(1), ImGui::GetFontSize()});
    menu::overlayCells({"Game", "Map", "Players", "Ping", "Entry"}, columnWidths, palette::dimText);
    gui::beginFlatChild("Games", {0, menu::toPixels(listHeight)});
    if (games.empty()) {
        menu::gap();
        menu::text(describeEmptyList(), palette::text);
    }
    for (const LanGame& game : games) {
        if (!std::exchange(hasOfferedGame_, true)) gui::focusNextButton();
        if (menu::button(game.endpoint.text(), {""})) picked = game;
        menu::overlayCells(describe(game), columnWidths,
                           game.isCompatible() && !game.isFull() ? palette::text : palette::dimText);
    }
    ImGui::EndChild();
    return picked;
}

}  // namespace seeker

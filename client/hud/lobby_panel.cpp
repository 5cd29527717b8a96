#include "client/hud/lobby_panel.hpp"

#include <fmt/core.h>

#include "client/hud/tally_line.hpp"
#include "client/view/text.hpp"

namespace seeker {
namespace {

constexpr float lobbyMargin = 12;
constexpr float lobbyRowHeight = 17;
constexpr float listTop = 202;
constexpr std::size_t mostListedRows = 11;
constexpr float wrappedLineHeight = 15;

/// Indexed by LobbyButton.
constexpr std::array lobbyButtonBoxes{Box{12, 92, 296, 38}, Box{12, 136, 145, 30}, Box{163, 136, 145, 30}};

struct LobbyRow {
    std::string text;
    Colour colour;
    Team badge = Team::None;
    const PlayerRecord* player = nullptr;
};

void addTeamRows(std::vector<LobbyRow>& rows, const HudState& state, Team team, std::size_t room) {
    std::vector<const PlayerRecord*> players;
    int bots = 0;
    for (const PlayerRecord& player : state.roster) {
        if (player.team != team) continue;
        bots += player.isBot ? 1 : 0;
        if (!player.isBot) players.push_back(&player);
    }
    const bool isSide = state.match.standing.sides() == Sides::Two;
    std::string heading = isSide ? titleOf(team) : "Pilots";
    if (bots > 0) heading += fmt::format(", with {} bot{}", bots, bots == 1 ? "" : "s");
    rows.push_back(
        {heading, isSide ? palette::ofName(team, false) : palette::dimText, isSide ? team : Team::None});

    // In a crowd, the player and those who are being waited for matter most.
    const std::size_t shown = players.size() < room ? players.size() : room - 2;
    if (shown < players.size()) {
        std::ranges::stable_sort(players, {}, [&state](const PlayerRecord* player) {
            return std::pair{player->slot != state.scene.ownSlot, player->isReady};
        });
    }
    for (const PlayerRecord* player : std::span{players}.first(shown))
        rows.push_back({player->name, player->slot == state.scene.ownSlot ? palette::own : palette::text,
                        Team::None, player});
    if (shown < players.size())
        rows.push_back({fmt::format("and {} more", players.size() - shown), palette::dimText});
}

std::vector<LobbyRow> lobbyRowsOf(const HudState& state) {
    std::vector<LobbyRow> rows;
    const Sides sides = state.match.standing.sides();
    if (sides != Sides::Two) {
        addTeamRows(rows, state, sides == Sides::None ? Team::None : Team::Blue, mostListedRows);
        return rows;
    }
    addTeamRows(rows, state, Team::Blue, mostListedRows / 2 + 1);
    addTeamRows(rows, state, Team::Orange, mostListedRows - rows.size());
    return rows;
}

std::string describeWait(const HudState& state) {
    if (state.match.evening.lobbyEndTick)
        return fmt::format("The match starts in {} s", state.secondsUntil(*state.match.evening.lobbyEndTick));
    const auto isPlayer = [](const PlayerRecord& player) { return !player.isBot; };
    return fmt::format("{} of {} ready. Fly about meanwhile.",
                       std::ranges::count(state.roster, true, &PlayerRecord::isReady),
                       std::ranges::count_if(state.roster, isPlayer));
}

void drawLobbyButtons(DrawList& list, const Panel& panel, const HudState& state, float scale) {
    const auto draw = [&](LobbyButton button, const std::string& key, const std::string& words, bool isLit) {
        const Box box = lobbyButtonBoxes.at(static_cast<std::size_t>(button));
        list.roundedBox(panel.toPixels(box), 5 * scale, isLit ? palette::own.lit(0.42F) : palette::groove);
        panel.label({key, {box.left + 15, box.centre().y}, 12, palette::lock, Align::Centre, 26});
        panel.label({words, box.centre() + Point{10, 0}, box.height * 0.42F, palette::text, Align::Centre,
                     box.width - 34});
    };
    const LobbyKeys& keys = state.lobbyKeys;
    if (!keys.panelTitle.empty()) draw(LobbyButton::Panel, keys.panel, keys.panelTitle, false);
    const PlayerRecord* own = state.playerIn(state.scene.ownSlot);
    if (own == nullptr) return;
    draw(LobbyButton::Ready, keys.ready, own->isReady ? "Wait, not yet" : "I am ready", !own->isReady);
    if (state.match.standing.sides() == Sides::Two)
        draw(LobbyButton::ChangeTeam, keys.team, fmt::format("Join {}", titleOf(rivalOf(own->team))), false);
}

/// At most two lines.
std::vector<std::string> wrappedInLobby(const std::string& text, const Layout& layout) {
    std::vector<std::string> lines =
        wrapText(text, 11 * layout.scale, layout.lobby().width - 2 * lobbyMargin * layout.scale);
    lines.resize(std::min<std::size_t>(lines.size(), 2));
    return lines;
}

}  // namespace

void drawLobby(DrawList& list, const HudState& state, const Layout& layout) {
    const ModeFacts& mode = factsOf(state.match.standing.mode);
    const std::vector<LobbyRow> rows = lobbyRowsOf(state);
    const std::string wins = describeWins(state.match.evening.tally, state.roster);
    const std::vector<std::string> winLines = wrappedInLobby(wins, layout);
    Box box = layout.lobby();
    box.height = layout.scale * (listTop + lobbyRowHeight * static_cast<float>(rows.size()) +
                                 wrappedLineHeight * static_cast<float>(winLines.size()) + 8);
    const Panel panel{list, box, layout.scale};
    const float right = panel.width() - lobbyMargin;
    panel.fill(palette::night.faded(0.9F));
    panel.label(
        {"LOBBY · " + state.arena.mapName, {lobbyMargin, 17}, 11, palette::dimText, Align::Left, 290});
    panel.label({std::string{mode.label}, {lobbyMargin, 39}, 20});
    float y = 63;
    for (const std::string& line : wrappedInLobby(std::string{mode.summary}, layout))
        panel.label({line, {lobbyMargin, std::exchange(y, y + wrappedLineHeight)}, 11, palette::dimText});
    drawLobbyButtons(list, panel, state, layout.scale);
    panel.label({describeWait(state),
                 {lobbyMargin, 183},
                 13,
                 state.match.evening.lobbyEndTick ? palette::lock : palette::text});

    y = listTop + 5;
    for (const LobbyRow& row : rows) {
        const bool isIndented = row.player != nullptr || row.badge != Team::None;
        if (row.badge != Team::None) panel.badge(row.badge, {lobbyMargin + 6, y}, 6);
        panel.label(
            {row.text, {lobbyMargin + (isIndented ? 18.F : 0.F), y}, 12, row.colour, Align::Left, 200});
        if (row.player != nullptr) {
            const bool isReady = row.player->isReady;
            panel.label({isReady ? "✓ ready" : "not ready",
                         {right, y},
                         11,
                         isReady ? palette::own : palette::dimText,
                         Align::Right});
        }
        y += lobbyRowHeight;
    }
    for (const std::string& line : winLines)
        panel.label({line, {lobbyMargin, std::exchange(y, y + wrappedLineHeight) + 2}, 11, palette::lock});
}

std::optional<LobbyButton> lobbyButtonAt(Point pointerPx, const Layout& layout) {
    const Box panel = layout.lobby();
    const Point designed = (pointerPx - Point{panel.left, panel.top}) / layout.scale;
    for (std::size_t button = 0; button < lobbyButtonBoxes.size(); ++button) {
        if (lobbyButtonBoxes.at(button).contains(designed)) return static_cast<LobbyButton>(button);
    }
    return std::nullopt;
}

}  // namespace seeker

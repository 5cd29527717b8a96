#include "client/hud/scoreboard.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <tuple>

#include "client/hud/tally_line.hpp"

namespace seeker {
namespace {

constexpr int rowsPerColumn = 16;
constexpr float rowHeight = 18;
constexpr float headingHeight = 92;
constexpr float footingHeight = 58;

using Ranking = std::vector<const PlayerRecord*>;

/// One page's worth of a ranking.
struct Column {
    std::string title;
    Team team = Team::None;
    Ranking ranking;
    int first = 0;

    [[nodiscard]] int rows() const {
        return std::clamp(static_cast<int>(ranking.size()) - first, 0, rowsPerColumn);
    }
};

int wholeSeconds(double seconds) {
    return static_cast<int>(std::ceil(seconds));
}

Colour colourOf(const PlayerRecord& player, const HudState& state) {
    return palette::ofName(player.team, player.slot == state.scene.ownSlot);
}

/// Its team's badge, or without teams its own hull.
void drawEmblem(DrawList& list, const Panel& panel, const HudState& state, const PlayerRecord& player,
                Point at) {
    if (player.team != Team::None) return panel.badge(player.team, at, 6);
    const auto [hull, colour] =
        liveryOf(BodyKind::Ship, Team::None, player.slot, player.slot == state.scene.ownSlot);
    list.sprite(hull, panel.toPixels(at), panel.toPixels(Box{0, 0, 9, 9}).width, colour);
}

std::string goalOf(const Standing& standing) {
    if (standing.sides() == Sides::AllBlue)
        return standing.scoreLimit > 0 ? fmt::format("survive {} waves", standing.scoreLimit)
                                       : "last as long as you can";
    return standing.scoreLimit > 0 ? fmt::format("first to {}", standing.scoreLimit) : "no score limit";
}

Label stormHeadlineOf(const HudState& state) {
    const Standing& standing = state.match.standing;
    const int waves = standing.scoreOf(Team::Blue);
    const std::string survived = fmt::format("{} wave{} survived", waves, waves == 1 ? "" : "s");
    if (standing.winningTeam == Team::Blue)
        return {.text = "Still flying: " + survived, .colour = palette::own};
    return {.text = fmt::format("Down in wave {}: {}", state.props->wave.value_or(Wave{}).number, survived),
            .colour = palette::lock};
}

Label headlineOf(const HudState& state, const std::string& winnerName) {
    const Standing& standing = state.match.standing;
    if (!standing.isOver) return {.text = std::string{factsOf(standing.mode).label}};
    if (standing.sides() == Sides::AllBlue) return stormHeadlineOf(state);
    if (standing.winningTeam != Team::None) {
        return {.text = fmt::format("{} wins", titleOf(standing.winningTeam)),
                .colour = palette::ofName(standing.winningTeam, false)};
    }
    if (standing.winner == noSlot) return {.text = "A draw"};
    if (standing.winner == state.scene.ownSlot) return {.text = "You win", .colour = palette::own};
    return {.text = winnerName.empty() ? "The winner has left" : winnerName + " wins",
            .colour = palette::lock};
}

void drawHeading(const Panel& panel, const HudState& state, Label headline) {
    headline.at = {panel.width() / 2, 26};
    headline.sizePx = 24;
    headline.align = Align::Centre;
    headline.maxWidthPx = panel.width() - 24;
    panel.label(headline);
    const auto& next = state.match.next;
    panel.label(
        {next ? fmt::format("Next in {} s: {}", wholeSeconds(state.secondsLeft.value_or(0)), next->mapName)
              : state.arena.mapName + " · " + goalOf(state.match.standing),
         {panel.width() / 2, 53},
         13,
         next ? palette::text : palette::dimText,
         Align::Centre,
         panel.width() - 24});
}

void drawColumn(const Panel& panel, const HudState& state, const Column& column, float left, float width) {
    const float pitch = width > 400 ? 80 : 50;
    const auto drawFigures = [&](const std::array<std::string, 3>& texts, float y, float size,
                                 Colour colour) {
        float x = left + width - 6 - 2 * pitch;
        for (const std::string& text : texts) {
            panel.label({text, {x, y}, size, colour, Align::Right, pitch});
            x += pitch;
        }
    };
    float y = headingHeight - 12;
    if (column.team != Team::None) panel.badge(column.team, {left + 14, y}, 7);
    panel.label({column.title, {left + 32, y}, 13, palette::ofName(column.team, false)});
    drawFigures({"Score", "Deaths", state.showsPings ? "Ping" : ""}, y, 10, palette::dimText);
    panel.box({left, y + 10, width, 1}, palette::groove);
    y += 3;
    for (int place = column.first; place < column.first + column.rows(); ++place) {
        const PlayerRecord& player = *column.ranking[place];
        y += rowHeight;
        if (player.slot == state.scene.ownSlot)
            panel.box({left, y - rowHeight / 2, width, rowHeight}, palette::groove);
        panel.label({std::to_string(place + 1), {left + 14, y}, 11, palette::dimText, Align::Centre});
        panel.label(
            {player.name, {left + 32, y}, 13, colourOf(player, state), Align::Left, width - 2 * pitch - 72});
        const std::string ping = state.showsPings ? std::to_string(player.pingMs) : "";
        drawFigures(
            {std::to_string(player.score), std::to_string(player.deaths), player.isBot ? "bot" : ping}, y, 12,
            palette::text);
    }
}

std::vector<Column> columnsOf(const HudState& state) {
    const Ranking everyone = rankPlayers(state.roster);
    if (state.match.standing.sides() != Sides::Two) {
        std::vector<Column> columns{{.title = "Pilot", .ranking = everyone}};
        if (everyone.size() > rowsPerColumn)
            columns.push_back({.title = "Pilot", .ranking = everyone, .first = rowsPerColumn});
        return columns;
    }
    std::vector<Column> columns;
    for (const Team team : {Team::Blue, Team::Orange}) {
        columns.push_back(
            {fmt::format("{}  {}", titleOf(team), state.match.standing.scoreOf(team)), team, everyone});
        std::erase_if(columns.back().ranking,
                      [team](const PlayerRecord* player) { return player->team != team; });
    }
    return columns;
}

}  // namespace

Ranking rankPlayers(std::span<const PlayerRecord> roster) {
    Ranking ranking;
    for (const PlayerRecord& player : roster) ranking.push_back(&player);
    std::ranges::sort(ranking, {}, [](const PlayerRecord* player) {
        return std::tuple{-std::int64_t{player->score}, player->deaths, player->slot};
    });
    return ranking;
}

void drawLeaders(DrawList& list, const HudState& state, const Layout& layout) {
    const Ranking ranking = rankPlayers(state.roster);
    const int rows = std::min(static_cast<int>(ranking.size()), Layout::maxRows);
    const auto ownPlace =
        std::ranges::find(ranking, state.scene.ownSlot, &PlayerRecord::slot) - ranking.begin();

    const Panel panel{list, layout.scores(rows), layout.scale};
    panel.fill();
    panel.label({state.arena.mapName, {12, 17}, 11, palette::dimText, Align::Left, 140});
    panel.label({"SCORE", {208, 17}, 11, palette::dimText, Align::Right});
    for (int row = 0; row < rows; ++row) {
        const bool showsOwn = row == rows - 1 && ownPlace > row && ownPlace < std::ssize(ranking);
        const auto place = showsOwn ? ownPlace : row;
        const PlayerRecord& player = *ranking[place];
        const float y = 39 + 19 * static_cast<float>(row);
        if (place == ownPlace) panel.box({5, y - 9, 210, 18}, palette::groove);
        panel.label({std::to_string(place + 1), {20, y}, 11, palette::dimText, Align::Centre});
        panel.label({player.name, {36, y}, 13, colourOf(player, state), Align::Left, 126});
        drawEmblem(list, panel, state, player, {172, y});
        panel.label({std::to_string(player.score), {208, y}, 13, colourOf(player, state), Align::Right});
    }
}

void drawClock(DrawList& list, const HudState& state, const Layout& layout) {
    const Standing& standing = state.match.standing;
    const bool hasTeams = standing.sides() != Sides::None;
    if (standing.isOver || (!hasTeams && !state.secondsLeft && standing.scoreLimit == 0)) return;
    const Panel panel{list, layout.clock(hasTeams), layout.scale};
    const float middle = panel.width() / 2;
    const int seconds = wholeSeconds(state.secondsLeft.value_or(0));
    panel.fill();
    panel.label({state.secondsLeft ? fmt::format("{}:{:02}", seconds / 60, seconds % 60) : "∞",
                 {middle, 16},
                 18,
                 state.secondsLeft && seconds <= 30 ? palette::lock : palette::text,
                 Align::Centre});
    panel.label({goalOf(standing), {middle, 35}, 10, palette::dimText, Align::Centre});
    if (const std::optional<Wave>& wave = state.props->wave) {
        const auto figure = [&](float x, const char* name, std::ptrdiff_t value) {
            panel.label({std::to_string(value), {x, 16}, 18, palette::text, Align::Centre, 70});
            panel.label({name, {x, 35}, 10, palette::dimText, Align::Centre});
        };
        figure(middle - 106, "wave", std::max(wave->number, 1));
        figure(middle + 106, "flying",
               std::ranges::count(state.scene.bodies, BodyKind::Ship, &SceneBody::kind));
    }
    if (standing.sides() != Sides::Two) return;
    for (const Team team : {Team::Blue, Team::Orange}) {
        const float side = team == Team::Blue ? -1 : 1;
        panel.badge(team, {middle + side * 122, 23}, 9);
        panel.label({std::to_string(standing.scoreOf(team)),
                     {middle + side * 82, 23},
                     20,
                     palette::ofName(team, false),
                     Align::Centre,
                     60});
    }
}

void drawScoreboard(DrawList& list, const HudState& state, const Layout& layout, int page,
                    const std::string& winnerName) {
    std::vector<Column> columns = columnsOf(state);
    const int perPage = state.match.standing.sides() == Sides::Two ? rowsPerColumn : 2 * rowsPerColumn;
    const auto longest =
        static_cast<int>(std::max(columns.front().ranking.size(), columns.back().ranking.size()));
    const int pages = std::max((longest + perPage - 1) / perPage, 1);
    page = (page % pages + pages) % pages;

    Box box = layout.scoreboard();
    const float bottom = headingHeight + rowHeight * static_cast<float>(std::min(longest, rowsPerColumn));
    box.height = (bottom + footingHeight) * layout.scale;
    const Panel panel{list, box, layout.scale};
    panel.fill(palette::night.faded(0.96F));
    drawHeading(panel, state, headlineOf(state, winnerName));
    const float pitch = (panel.width() - 12) / static_cast<float>(columns.size());
    float left = 12;
    for (Column& column : columns) {
        column.first += page * perPage;
        drawColumn(panel, state, column, left, pitch - 12);
        left += pitch;
    }

    if (const std::string wins = describeWins(state.match.evening.tally, state.roster); !wins.empty())
        panel.label({wins, {18, bottom + 15}, 12, palette::lock, Align::Left, panel.width() - 36});
    const auto& watchers = state.match.spectators;
    if (!watchers.empty()) {
        panel.label({fmt::format("{} watching: {}", watchers.size(), fmt::join(watchers, ", ")),
                     {18, bottom + 31},
                     11,
                     palette::dimText,
                     Align::Left,
                     panel.width() - 36});
    }
    if (pages > 1) {
        panel.label({fmt::format("Page {} of {} · zoom turns the page", page + 1, pages),
                     {18, bottom + 46},
                     11,
                     palette::dimText});
    }
}

}  // namespace seeker

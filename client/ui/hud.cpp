#include "client/ui/hud.hpp"

#include <fmt/core.h>

#include <tuple>

namespace seeker {
namespace {

constexpr std::size_t maxNotices = 3;
constexpr float noticeSeconds = 5;
constexpr int maxWeaponCards = 4;

void drawShip(DrawList& list, const HudState& state, const Layout& layout) {
    const Panel panel{list, layout.ship(), layout.scale};
    panel.fill();
    const SceneBody ship = state.scene.ownShip.value_or(SceneBody{});
    const float groundM = state.arena.terrain.heightAt(ship.position.x, ship.position.y);
    const float heightM = state.scene.ownShip ? ship.position.z - groundM : 0;

    panel.label({"HEALTH", {12, 19}, 11, palette::dimText});
    panel.label({std::to_string(ship.health), {238, 18}, 18, palette::text, Align::Right});
    panel.bar({12, 31, 226, 10}, static_cast<float>(ship.health) / fullHealth,
              palette::ofHealth(ship.health));
    panel.label({"HEIGHT", {12, 60}, 11, palette::dimText});
    panel.label({fmt::format("{:.0f} m", heightM), {70, 60}, 13});
    panel.label({fmt::format("{:.0f} m/s", std::hypot(ship.velocity.x, ship.velocity.y)),
                 {238, 60},
                 13,
                 palette::text,
                 Align::Right});
    panel.bar({12, 72, 226, 6}, heightM / maxShipHeightM, palette::dimText);
    const float chosenShare = static_cast<float>(state.controls.heightM) / maxShipHeightM;
    list.sprite(Sprite::Arrow, panel.toPixels(Point{12 + 226 * chosenShare, 84}), 7 * layout.scale,
                palette::text);
}

/// The leaders, and the player whatever their place.
void drawScores(DrawList& list, const HudState& state, const Layout& layout) {
    std::vector<const PlayerRecord*> ranking;
    for (const PlayerRecord& player : state.roster) ranking.push_back(&player);
    std::ranges::sort(ranking, {}, [](const PlayerRecord* player) {
        return std::tuple{-std::int64_t{player->score}, player->deaths, player->slot};
    });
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
        const Colour colour = place == ownPlace ? palette::own : palette::text;
        const float y = 39 + 19 * static_cast<float>(row);
        panel.label({std::to_string(place + 1), {20, y}, 11, palette::dimText, Align::Centre});
        panel.label({ranking[place]->name, {36, y}, 13, colour, Align::Left, 136});
        panel.label({std::to_string(ranking[place]->score), {208, y}, 13, colour, Align::Right});
    }
}

void drawKeys(DrawList& list, std::span<const KeyHint> hints, const Layout& layout) {
    if (hints.empty()) return;
    const Panel panel{list, layout.keys(static_cast<int>(hints.size())), layout.scale};
    panel.fill(palette::panel.faded(0.9F));
    float y = 16;
    for (const KeyHint& hint : hints) {
        panel.label({hint.keys, {12, y}, 11, palette::text, Align::Left, 66});
        panel.label({hint.meaning, {82, y}, 11, palette::dimText});
        y += 17;
    }
}

/// A glow along the window's edges.
void drawHurt(DrawList& list, Box window, float strength) {
    const auto cornersOf = [](Box box) {
        return std::array<Point, 4>{{{box.left, box.top},
                                     {box.right(), box.top},
                                     {box.right(), box.bottom()},
                                     {box.left, box.bottom()}}};
    };
    const auto outer = cornersOf(window);
    const auto inner = cornersOf(window.inset(std::min(window.width, window.height) / 7));
    for (int side = 0; side < 4; ++side) {
        const int next = (side + 1) % 4;
        list.quad({outer[side], outer[next], inner[next], inner[side]},
                  palette::danger.faded(0.45F * strength), palette::clear);
    }
}

void drawRespawn(DrawList& list, const HudState& state, const Layout& layout) {
    const Panel panel{list, layout.place(0.5F, 0.27F, 340, 84), layout.scale};
    const int seconds = (state.scene.status.respawnTicks * state.arena.tickMs + 999) / 1000;
    panel.fill();
    panel.label({"SHOT DOWN", {170, 30}, 26, palette::danger, Align::Centre});
    panel.label({fmt::format("Back in {} s", seconds), {170, 62}, 15, palette::text, Align::Centre});
}

}  // namespace

void Hud::report(const Kill& kill, const HudState& state) {
    Colour colour = palette::text;
    if (kill.killer == state.scene.ownSlot) colour = palette::own;
    if (kill.victim == state.scene.ownSlot) colour = palette::enemy;
    const std::string victim = state.nameOf(kill.victim, "a turret");
    notices_.push_back({kill.killer == noSlot
                            ? "A stray shot destroyed " + victim
                            : state.nameOf(kill.killer, "A turret") + " destroyed " + victim,
                        colour, noticeSeconds});
    if (notices_.size() > maxNotices) notices_.pop_front();
}

void Hud::advance(const HudState& state, float seconds) {
    const Scene& scene = state.scene;
    sideView_.follow(scene.latestShot, state.arena.terrain);
    for (Notice& notice : notices_) notice.secondsLeft -= seconds;
    std::erase_if(notices_, [](const Notice& notice) { return notice.secondsLeft <= 0; });

    const std::uint8_t health = scene.ownShip ? scene.ownShip->health : 0;
    hurt_ = health < health_ ? 1 : std::max(hurt_ - 2 * seconds, 0.F);
    health_ = health;
    longestReloadTicks_ =
        scene.status.reloadTicks <= 1 ? 0 : std::max(longestReloadTicks_, scene.status.reloadTicks);
}

const DrawList& Hud::build(const HudState& state, Box window, float seconds) {
    advance(state, seconds);
    const Layout layout{window};
    list_.clear();
    if (hurt_ > 0) drawHurt(list_, window, hurt_);
    drawShip(list_, state, layout);
    drawWeapons(state, layout);
    sideView_.draw(list_, layout, state.arena);
    drawScores(list_, state, layout);
    drawKeys(list_, state.keyHints, layout);
    drawNotices(state, layout);
    if (!state.scene.ownShip && state.scene.status.respawnTicks > 0) drawRespawn(list_, state, layout);
    return list_;
}

void Hud::drawWeapons(const HudState& state, const Layout& layout) {
    const int count = static_cast<int>(state.arena.rules.size());
    const int cards = std::min(count, maxWeaponCards);
    const int first = std::clamp(state.controls.weapon - cards + 2, 0, count - cards);
    const float ticksLeft = state.scene.status.reloadTicks;
    const float readiness =
        longestReloadTicks_ == 0 ? 1 : 1 - ticksLeft / static_cast<float>(longestReloadTicks_);

    const Box row = layout.weapons();
    const float pitch = row.width / maxWeaponCards;
    for (int card = 0; card < cards; ++card) {
        const Weapon& weapon = state.arena.rules[first + card].weapon;
        const bool isChosen = first + card == state.controls.weapon;
        const Colour colour = rgb(weapon.colour);
        const float left =
            row.centre().x + pitch * (static_cast<float>(card) - static_cast<float>(cards) / 2);
        const Panel panel{
            list_, {left + 3 * layout.scale, row.top, pitch - 6 * layout.scale, row.height}, layout.scale};
        panel.fill(isChosen ? mix(palette::night, colour, 0.28F).faded(0.94F) : palette::panel);
        list_.sprite(spriteOf(weapon), panel.toPixels(Point{23, 24}), Point{16, 16} * layout.scale,
                     forwardOf(45), colour);
        panel.label({std::to_string(first + card + 1), {42, 15}, 11, palette::dimText});
        panel.label(
            {weapon.name, {42, 31}, 12, isChosen ? palette::text : palette::dimText, Align::Left, 88});
        panel.bar({10, 45, 114, 5}, readiness, colour.faded(isChosen ? 1 : 0.3F));
    }
}

void Hud::drawNotices(const HudState& state, const Layout& layout) {
    const Panel panel{list_, layout.notices(), layout.scale};
    Point at{panel.width() - 12, 10};
    for (const Notice& notice : notices_) {
        panel.label(
            {notice.text, at, 12, notice.colour.faded(std::min(notice.secondsLeft, 1.F)), Align::Right});
        at.y += 18;
    }
    if (state.scene.ownShip &&
        std::ranges::any_of(state.scene.projectiles, &SceneProjectile::chasesOwnShip)) {
        const Box row = layout.weapons();
        const Panel warning{list_,
                            {row.centre().x - 85 * layout.scale, row.top - 84 * layout.scale,
                             170 * layout.scale, 26 * layout.scale},
                            layout.scale};
        warning.fill(palette::danger.lit(0.6F).faded(0.85F));
        warning.label({"MISSILE INBOUND", {85, 13}, 13, palette::text, Align::Centre});
    }
}

}  // namespace seeker

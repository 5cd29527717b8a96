#include "client/hud/hud.hpp"

#include <fmt/core.h>

#include "client/hud/lobby_panel.hpp"
#include "client/hud/markers.hpp"
#include "client/hud/minimap.hpp"
#include "client/hud/radar.hpp"
#include "client/hud/scoreboard.hpp"
#include "client/hud/threats.hpp"

namespace seeker {
namespace {

constexpr float hitShownS = 0.6F;
constexpr float killShownS = 2.5F;
constexpr float tidingsShownS = 3;
/// A storm's pinpricks must not shake the view without end.
constexpr float hardHitHealth = 10;
constexpr int maxWeaponCards = 4;

void drawShip(DrawList& list, const HudState& state, const Layout& layout) {
    const Panel panel{list, layout.ship(), layout.scale};
    panel.fill();
    const SceneBody ship = state.scene.ownShip.value_or(SceneBody{});
    const float groundM = state.arena.terrain.heightAt(ship.position.x, ship.position.y);
    const float heightM = state.scene.ownShip ? ship.position.z - groundM : 0;

    panel.label({ship.isShielded ? "SHIELDED" : "HEALTH",
                 {12, 19},
                 11,
                 ship.isShielded ? palette::text : palette::dimText});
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

void drawFlares(DrawList& list, int stock, const Layout& layout) {
    const Panel panel{list, layout.flares(), layout.scale};
    panel.fill();
    panel.label({"FLARES", {39, 15}, 11, palette::dimText, Align::Centre});
    list.sprite(Sprite::Glow, panel.toPixels(Point{26, 38}), 15 * layout.scale,
                stock > 0 ? palette::fire : palette::groove);
    if (stock > 0) list.sprite(Sprite::Glow, panel.toPixels(Point{26, 38}), 7 * layout.scale, palette::white);
    panel.label(
        {std::to_string(stock), {52, 38}, 18, stock > 0 ? palette::text : palette::dimText, Align::Centre});
}

void drawCaption(DrawList& list, const HudState& state, const Follower& follower, const Layout& layout) {
    const Panel panel{list, layout.caption(), layout.scale};
    std::string subject = state.nameOf(follower.ship(), "Nobody is flying");
    if (const auto& missile = follower.missile())
        subject =
            state.nameOf(missile->shooter, state.gunName()) + "'s " + state.weaponOf(missile->weapon).name;
    if (follower.isFree()) subject = "Flying freely";
    const float middle = panel.width() / 2;
    panel.fill();
    panel.label({follower.ridesMissiles() && !follower.isFree() ? "WATCHING MISSILES" : "WATCHING",
                 {middle, 16},
                 11,
                 palette::dimText,
                 Align::Centre});
    panel.label({subject, {middle, 38}, 16, palette::text, Align::Centre, panel.width() - 20});
}

void drawKeys(DrawList& list, std::span<const KeyHint> hints, const Layout& layout) {
    if (hints.empty()) return;
    hints = hints.first(std::min<std::size_t>(hints.size(), Layout::keyRows));
    const Panel panel{list, layout.keys(static_cast<int>(hints.size())), layout.scale};
    panel.fill(palette::panel.faded(0.9F));
    float y = 14;
    for (const KeyHint& hint : hints) {
        panel.label({hint.keys, {12, y}, 11, palette::text, Align::Left, 84});
        panel.label({hint.meaning, {100, y}, 11, palette::dimText});
        y += Layout::keyRowHeight;
    }
}

/// A glow along the window's edges.
void drawHurt(DrawList& list, Box window, float strength) {
    const auto outer = window.corners();
    const auto inner = window.inset(std::min(window.width, window.height) / 7).corners();
    for (int side = 0; side < 4; ++side) {
        const int next = (side + 1) % 4;
        list.quad({outer[side], outer[next], inner[next], inner[side]},
                  palette::danger.faded(0.45F * strength), palette::clear);
    }
}

void drawRespawn(DrawList& list, const HudState& state, const std::string& cause, const Layout& layout) {
    const bool isReplay = !state.killCamKey.empty();
    const Panel panel{list, layout.place(0.5F, isReplay ? 0.12F : 0.2F, 380, isReplay ? 126 : 104),
                      layout.scale};
    const int seconds = (state.scene.status.respawnTicks * state.arena.tickMs + 999) / 1000;
    panel.fill();
    panel.label({"SHOT DOWN", {190, 28}, 26, mix(palette::danger, palette::white, 0.25F), Align::Centre});
    if (isReplay)
        panel.label(
            {"KILL CAM · " + state.killCamKey + " skips", {190, 108}, 12, palette::lock, Align::Centre});
    panel.label({cause, {190, 57}, 13, palette::dimText, Align::Centre, 360});
    panel.label(
        {fmt::format("Back in {} s{}", seconds, state.props->wave ? ", or when a friend rescues you" : ""),
         {190, 83},
         15,
         palette::text,
         Align::Centre});
}

void drawObjective(DrawList& list, const HudState& state, const Layout& layout) {
    const Tidings objective = objectiveOf(state);
    if (objective.text.empty()) return;
    const Panel panel{list, layout.objective(), layout.scale};
    panel.fill();
    panel.label(
        {objective.text, {panel.width() / 2, 13}, 13, objective.colour(), Align::Centre, panel.width() - 12});
}

void drawRecordingLight(DrawList& list, const HudState& state, const Layout& layout) {
    Box box = layout.clock(state.match.standing.sides() != Sides::None);
    box = {box.right() + 6 * layout.scale, box.top, 54 * layout.scale, 22 * layout.scale};
    const Panel panel{list, box, layout.scale};
    panel.fill();
    list.sprite(Sprite::Disc, panel.toPixels(Point{12, 11}), 5 * layout.scale, palette::danger);
    panel.label({"REC", {22, 11}, 11});
}

void drawPause(DrawList& list, const Layout& layout, float down) {
    const Panel panel{list, layout.place(0.5F, down, 240, 56), layout.scale};
    panel.fill();
    panel.label({"PAUSED", {120, 28}, 26, palette::lock, Align::Centre});
}

}  // namespace

void Hud::report(const Kill& kill, const HudState& state) {
    killFeed_.add(kill, state);
    if (state.scene.ownSlot == noSlot) return;
    if (kill.victim == state.scene.ownSlot) {
        lastDeath_ = fmt::format(
            "by {}'s {}", state.nameOf(kill.killer, kill.killer == noSlot ? "someone" : state.gunName()),
            state.weaponOf(kill.weapon).name);
    } else if (kill.killer == state.scene.ownSlot) {
        lastKill_ = "You destroyed " + state.nameOf(kill.victim, state.gunName());
        lastKillSecondsLeft_ = killShownS;
    }
}

void Hud::report(Tidings tidings) {
    if (tidings.text.empty()) return;
    tidings_ = std::move(tidings);
    tidingsSecondsLeft_ = tidingsShownS;
}

void Hud::advance(const HudState& state, float seconds) {
    const Scene& scene = state.scene;
    sideView_.follow(state.follower != nullptr ? state.follower->missile() : scene.latestShot,
                     state.arena.terrain);
    killFeed_.advance(seconds);
    if (!state.showsScoreboard()) page_ = 0;
    const Slot winner = state.match.standing.winner;
    winnerName_ = winner == noSlot ? "" : state.nameOf(winner, winnerName_.c_str());
    lastKillSecondsLeft_ -= seconds;
    tidingsSecondsLeft_ -= seconds;
    hit_.secondsLeft -= seconds;
    for (const SceneEffect& effect : scene.effects) {
        if (isOwnHit(effect, scene.ownSlot)) hit_ = {effect.position, hitShownS};
    }
    if (scene.ownShip && health_ == 0) lastDeath_.clear();

    const std::uint8_t health = scene.ownShip ? scene.ownShip->health : 0;
    hurt_ = std::clamp(std::max(hurt_ - 2 * seconds, static_cast<float>(health_ - health) / hardHitHealth),
                       0.F, 1.F);
    health_ = health;
    longestReloadTicks_ =
        scene.status.reloadTicks <= 1 ? 0 : std::max(longestReloadTicks_, scene.status.reloadTicks);
}

const DrawList& Hud::build(const HudState& state, const Camera& camera, float seconds) {
    advance(state, seconds);
    const Layout layout{camera.window(), state.overlays};
    list_.clear();
    if (hurt_ > 0) drawHurt(list_, layout.window, hurt_);
    if (hit_.secondsLeft > 0) drawHit(camera, layout);
    if (state.follower != nullptr) {
        drawCaption(list_, state, *state.follower, layout);
    } else {
        drawShip(list_, state, layout);
        drawFlares(list_, state.scene.status.flares, layout);
        drawWeapons(state, layout);
    }
    sideView_.draw(list_, layout, state.arena);
    drawMinimap(list_, state, camera);
    if (!camera.isFromAbove()) drawRadar(list_, state, camera);
    if (!state.overlays.labPanel) drawKeys(list_, state.keyHints, layout);
    // Beside the lab panel, the lobby and the feed lie where the scoreboard and the notice of a death do.
    const bool isDown = !state.scene.ownShip && state.scene.status.respawnTicks > 0;
    const bool isDisplaced = state.overlays.labPanel && (state.showsScoreboard() || isDown);
    if (state.match.standing.isLobby) {
        if (!isDisplaced) drawLobby(list_, state, layout);
    } else {
        drawLeaders(list_, state, layout);
        drawClock(list_, state, layout);
        if (state.isRecorded) drawRecordingLight(list_, state, layout);
        if (!isDisplaced) killFeed_.draw(list_, layout);
    }
    if (state.showsScoreboard()) {
        drawScoreboard(list_, state, layout, page_, winnerName_);
        if (state.match.evening.isPaused) drawPause(list_, layout, 0.84F);
    } else {
        drawNotice(state, camera, layout);
    }
    return list_;
}

void Hud::drawWeapons(const HudState& state, const Layout& layout) {
    const int count = static_cast<int>(state.arena.shipWeaponCount);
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
        if (const int before = first; card == 0 && before > 0)
            panel.label(
                {"‹ " + std::to_string(before) + " more", {126, 15}, 11, palette::text, Align::Right});
        if (const int after = count - first - cards; card == cards - 1 && after > 0)
            panel.label({std::to_string(after) + " more ›", {126, 15}, 11, palette::text, Align::Right});
        if (isChosen && state.scene.status.hasSalvo) panel.label({"SALVO", {58, 15}, 11, palette::lock});
        panel.bar({10, 45, 114, 5}, readiness, colour.faded(isChosen ? 1 : 0.3F));
    }
}

void Hud::drawHit(const Camera& camera, const Layout& layout) {
    const float scale = layout.scale;
    const Point at = camera.sees(hit_.position, 0) ? camera.toScreen(hit_.position)
                                                   : pointToward(camera, hit_.position, layout);
    const float left = hit_.secondsLeft / hitShownS;
    for (const float headingDeg : {45.F, 135.F, 225.F, 315.F}) {
        const Point out = forwardOf(headingDeg) * scale * (1.4F - 0.4F * left);
        list_.line(at + out * 9.F, at + out * 23.F, 6 * scale, palette::black.faded(left));
        list_.line(at + out * 10.F, at + out * 22.F, 3.5F * scale,
                   palette::white.faded(std::min(2 * left, 1.F)));
    }
}

void Hud::drawNotice(const HudState& state, const Camera& camera, const Layout& layout) {
    drawObjective(list_, state, layout);
    if (state.match.evening.isPaused) return drawPause(list_, layout, 0.2F);
    if (tidingsSecondsLeft_ > 0) {
        const Panel panel{list_, layout.place(0.5F, 0.73F, 600, 30), layout.scale};
        panel.label({tidings_.text,
                     {300, 15},
                     22,
                     tidings_.colour().faded(std::min(tidingsSecondsLeft_, 1.F)),
                     Align::Centre});
    }
    if (!state.scene.ownShip && state.scene.status.respawnTicks > 0) {
        drawRespawn(list_, state, lastDeath_, layout);
        return;
    }
    drawThreatWarning(list_, state, camera, layout);
    if (lastKillSecondsLeft_ <= 0) return;
    const Panel panel{list_, layout.place(0.5F, 0.2F, 600, 24), layout.scale};
    panel.label(
        {lastKill_, {300, 12}, 18, palette::own.faded(std::min(lastKillSecondsLeft_, 1.F)), Align::Centre});
}

}  // namespace seeker

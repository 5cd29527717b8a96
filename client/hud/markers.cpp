#include "client/hud/markers.hpp"

#include <fmt/core.h>

#include "client/view/text.hpp"

namespace seeker {
namespace {

constexpr std::size_t maxArrows = 6;

void drawTag(DrawList& list, const HudState& state, const SceneBody& body, Point above, float scale) {
    const Colour colour = state.liveryOf(body).colour;
    const Box bar{above.x - 17 * scale, above.y, 34 * scale, 3 * scale};
    list.box(bar.inset(-scale), palette::panel);
    list.bar(bar, static_cast<float>(body.health) / fullHealth, colour);
    if (body.team != Team::None)
        list.sprite(badgeOf(body.team), {bar.left - 7 * scale, bar.centre().y}, 5.5F * scale, colour);
}

/// In a crowd, text that would run into any already `written` is left out.
void writeIfClear(DrawList& list, Label label, std::vector<Box>& written) {
    const float width =
        std::min(widthPx(fromUtf8(label.text), label.sizePx), label.maxWidthPx) + label.sizePx / 3;
    const Box box{label.at.x - (label.align == Align::Centre ? width / 2 : 0),
                  label.at.y - 0.55F * label.sizePx, width, 1.1F * label.sizePx};
    if (std::ranges::any_of(written, [&box](Box other) { return other.overlaps(box); })) return;
    written.push_back(box);
    list.label(std::move(label));
}

/// A gauge from the ground to the ceiling, and the figure: it decides which weapon can reach the ship.
void drawHeight(DrawList& list, const HudState& state, const SceneBody& ship, Point beside, float scale,
                std::vector<Box>& written) {
    const float heightM = ship.position.z - state.arena.terrain.heightAt(ship.position.x, ship.position.y);
    const Box gauge{beside.x, beside.y - 13 * scale, 3 * scale, 26 * scale};
    const float filled = gauge.height * std::clamp(heightM / maxShipHeightM, 0.F, 1.F);
    list.box(gauge.inset(-scale), palette::panel);
    list.box({gauge.left, gauge.bottom() - filled, gauge.width, filled}, palette::text);
    writeIfClear(list, {fmt::format("{:.0f} m", heightM), beside + Point{7 * scale, 0}, 10 * scale}, written);
}

void drawName(DrawList& list, const HudState& state, const SceneBody& ship, Point at, float scale,
              std::vector<Box>& written) {
    const bool isOwn = ship.slot == state.scene.ownSlot;
    if (isOwn && ship.team == Team::None) return;
    writeIfClear(list,
                 {isOwn ? "YOU" : state.nameOf(ship.slot, ""), at, 11 * scale, palette::text, Align::Centre,
                  140 * scale},
                 written);
}

/// From behind, a near ship is wide and flat, and marks that stood clear of its whole span would fill the
/// view.
float markedRadiusPx(const Camera& camera, Vec3 position, float scale) {
    const float radius = drawnBodyRadiusM * camera.symbolPixelsPerMetreAt(position);
    return camera.isFromAbove() ? radius : std::min({radius, 18 * scale + radius / 3, 56 * scale});
}

/// A ring that fills as the lock builds, and gains four corners when it holds.
void drawLock(DrawList& list, const PilotStatus& status, Point at, float radius, float scale) {
    const float reach = radius * 1.2F;
    list.arc(at, reach, 0, 360, 2 * scale, palette::white.faded(0.4F));
    list.arc(at, reach, 0, 360.F * static_cast<float>(status.lockProgress) / fullLock, 3 * scale,
             palette::lock);
    if (!status.isLocked()) return;
    for (const Point side : {Point{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}) {
        const Point corner = at + side * reach;
        list.line(corner, corner - Point{side.x * radius / 2, 0}, 2.2F * scale, palette::lock);
        list.line(corner, corner - Point{0, side.y * radius / 2}, 2.2F * scale, palette::lock);
    }
    list.label({"LOCK", at + Point{0, reach + 11 * scale}, 11 * scale, palette::lock, Align::Centre});
}

/// With all that the other view might show of it.
void labelArrow(DrawList& list, const HudState& state, const SceneBody& body, float rangeM, Point at,
                Colour colour, float scale) {
    const Colour ink = mix(colour, palette::white, 0.55F);
    list.label({fmt::format("{:.0f} m", rangeM), at - Point{0, 6 * scale}, 11 * scale, ink, Align::Centre});
    if (body.kind != BodyKind::Ship) return;
    const Box bar{at.x - 15 * scale, at.y + 2 * scale, 30 * scale, 2 * scale};
    list.box(bar.inset(-scale), body.isShielded ? palette::white : palette::panel);
    list.bar(bar, static_cast<float>(body.health) / fullHealth, colour);
    const float heightM = body.position.z - state.arena.terrain.heightAt(body.position.x, body.position.y);
    list.label(
        {fmt::format("{:.0f} m up", heightM), at + Point{0, 11 * scale}, 9 * scale, ink, Align::Centre});
}

void drawArrows(DrawList& list, const HudState& state, const SceneBody& own, const Camera& camera,
                const Layout& layout) {
    const Scene& scene = state.scene;
    std::vector<std::pair<float, const SceneBody*>> ranked;
    for (const SceneBody& body : scene.bodies) {
        const bool isEnemy = body.slot != own.slot && (own.team == Team::None || body.team != own.team);
        const bool isLock = body.slot == scene.status.lock;
        const bool isUnderLab = isLock && layout.isUnderLab(camera.toScreen(body.position));
        if ((camera.sees(body.position, 0) && !isUnderLab) ||
            !(isLock || (isEnemy && body.kind == BodyKind::Ship)))
            continue;
        ranked.emplace_back(isLock ? 0 : distance(body.position, own.position), &body);
    }
    std::ranges::sort(ranked);
    ranked.resize(std::min(ranked.size(), maxArrows));

    std::vector<Point> labelled;
    for (const auto& [rank, body] : ranked) {
        const Point toward = screenDirectionTo(camera, body->position);
        const Point at = pointToward(camera, body->position, layout);
        const Colour colour = body->slot == scene.status.lock ? palette::lock : state.liveryOf(*body).colour;
        list.sprite(Sprite::Arrow, at, Point{11, 11} * layout.scale, toward, colour);
        if (body->slot == scene.status.lock)
            list.arc(at, 14 * layout.scale, 0,
                     360.F * static_cast<float>(scene.status.lockProgress) / fullLock, 2.2F * layout.scale,
                     colour);
        if (std::ranges::any_of(labelled,
                                [&](Point other) { return length(other - at) < 56 * layout.scale; }))
            continue;
        labelled.push_back(at);
        labelArrow(list, state, *body, distance(body->position, own.position),
                   at - Point{toward.x * 42, toward.y * 32} * layout.scale, colour, layout.scale);
    }
}

}  // namespace

Point edgePoint(Box box, Point target) {
    const Point toward = unit(target - box.centre());
    return box.centre() +
           toward / std::max(std::abs(toward.x) * 2 / box.width, std::abs(toward.y) * 2 / box.height);
}

Point screenDirectionTo(const Camera& camera, Vec3 position) {
    if (!camera.sees(position, 0)) return camera.directionTo(position);
    return unit(camera.toScreen(position) - camera.window().centre());
}

Point pointToward(const Camera& camera, Vec3 position, const Layout& layout) {
    const Point step = screenDirectionTo(camera, position) * 2.F;
    Point at = edgePoint(layout.window.inset(18 * layout.scale), layout.window.centre() + step * 500.F);
    while (layout.isCovered(at) && length(at - layout.window.centre()) > 2) at -= step;
    return at;
}

void drawMarkers(DrawList& list, const HudState& state, const Camera& camera) {
    const float scale = Layout{camera.window()}.scale;
    const Team ownTeam = state.ownTeam();
    std::vector<Box> written;
    // Backward, since the player's ship comes last and its name matters most.
    for (std::size_t left = state.scene.bodies.size(); left > 0; --left) {
        const SceneBody& body = state.scene.bodies[left - 1];
        // From behind, the player's own tag would stand in the line of fire.
        if (!camera.sees(body.position, camera.isFromAbove() ? drawnBodyRadiusM : 0) ||
            (body.slot == state.scene.ownSlot && !camera.isFromAbove()))
            continue;
        const Point at = camera.toScreen(body.position);
        const float radius = markedRadiusPx(camera, body.position, scale);
        const Point above = at - Point{0, radius * 1.55F};
        if (body.kind != BodyKind::Flare) drawTag(list, state, body, above, scale);
        if (body.kind == BodyKind::Ship)
            drawName(list, state, body, above - Point{0, 9 * scale}, scale, written);
        const bool isFriend =
            body.slot == state.scene.ownSlot || (body.team != Team::None && body.team == ownTeam);
        if (body.kind == BodyKind::Ship && !isFriend)
            drawHeight(list, state, body, at + Point{radius * 1.4F, 0}, scale, written);
        if (body.slot == state.scene.status.lock) drawLock(list, state.scene.status, at, radius, scale);
    }
    if (state.scene.ownShip && !state.showsScoreboard())
        drawArrows(list, state, *state.scene.ownShip, camera, Layout{camera.window(), state.overlays});
}

void drawHiddenLock(DrawList& list, const HudState& state, const Camera& camera) {
    const SceneBody* target = state.bodyIn(state.scene.status.lock);
    if (target == nullptr || state.showsScoreboard() || !camera.sees(target->position, 0)) return;
    const Layout layout{camera.window(), state.overlays};
    const Point at = camera.toScreen(target->position);
    if (!layout.isCovered(at)) return;
    const float radius = markedRadiusPx(camera, target->position, layout.scale);
    const auto [hull, colour] = state.liveryOf(*target);
    list.sprite(Sprite::Puff, at, radius * 2.2F, palette::night.faded(0.8F));
    list.sprite(hull, at, {radius, radius}, forwardOf(target->headingDeg - camera.headingDeg()), colour);
    drawLock(list, state.scene.status, at, radius, layout.scale);
}

}  // namespace seeker

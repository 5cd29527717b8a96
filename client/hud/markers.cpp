#include "client/hud/markers.hpp"

#include <fmt/core.h>

#include "client/view/text.hpp"

namespace seeker {
namespace {

constexpr std::size_t maxArrows = 6;

void drawTag(DrawList& list, const HudState& state, const SceneBody& body, Point above, float scale) {
    const Colour colour = palette::ofBody(body.kind, body.team, body.slot == state.scene.ownSlot);
    const Box bar{above.x - 17 * scale, above.y, 34 * scale, 3 * scale};
    list.box(bar.inset(-scale), palette::panel);
    list.bar(bar, static_cast<float>(body.health) / fullHealth, colour);
    if (body.team != Team::None)
        list.sprite(badgeOf(body.team), {bar.left - 7 * scale, bar.centre().y}, 5.5F * scale, colour);
}

/// In a crowd, names that would run into one already `written` are left out.
void drawName(DrawList& list, const HudState& state, const SceneBody& ship, Point at, float scale,
              std::vector<Box>& written) {
    const bool isOwn = ship.slot == state.scene.ownSlot;
    if (isOwn && ship.team == Team::None) return;
    Label label{isOwn ? "YOU" : state.nameOf(ship.slot, ""),
                at,
                11 * scale,
                palette::text,
                Align::Centre,
                140 * scale};
    const float width = std::min(widthPx(fromUtf8(label.text), label.sizePx), label.maxWidthPx) + 4 * scale;
    const Box box{at.x - width / 2, at.y - 6 * scale, width, 12 * scale};
    if (!isOwn && std::ranges::any_of(written, [&](Box other) { return other.overlaps(box); })) return;
    written.push_back(box);
    list.label(std::move(label));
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

void drawArrows(DrawList& list, const Scene& scene, const SceneBody& own, const Camera& camera,
                const Layout& layout) {
    std::vector<std::pair<float, const SceneBody*>> ranked;
    for (const SceneBody& body : scene.bodies) {
        const bool isEnemy = body.slot != own.slot && (own.team == Team::None || body.team != own.team);
        const bool isLock = body.slot == scene.status.lock;
        if (camera.sees(body.position, 0) || !(isLock || (isEnemy && body.kind == BodyKind::Ship))) continue;
        ranked.emplace_back(isLock ? 0 : distance(body.position, own.position), &body);
    }
    std::ranges::sort(ranked);
    ranked.resize(std::min(ranked.size(), maxArrows));

    std::vector<Point> labelled;
    for (const auto& [rank, body] : ranked) {
        const Point target = camera.toScreen(body->position);
        const Point toward = unit(target - layout.window.centre());
        const Point at = pointToward(camera, body->position, layout);
        const Colour colour =
            body->slot == scene.status.lock ? palette::lock : palette::ofBody(body->kind, body->team, false);
        list.sprite(Sprite::Arrow, at, Point{11, 11} * layout.scale, toward, colour);
        if (body->slot == scene.status.lock)
            list.arc(at, 14 * layout.scale, 0,
                     360.F * static_cast<float>(scene.status.lockProgress) / fullLock, 2.2F * layout.scale,
                     colour);
        if (std::ranges::any_of(labelled,
                                [&](Point other) { return length(other - at) < 56 * layout.scale; }))
            continue;
        labelled.push_back(at);
        list.label({fmt::format("{:.0f} m", distance(body->position, own.position)),
                    at - Point{toward.x * 42, toward.y * 26} * layout.scale, 11 * layout.scale,
                    mix(colour, palette::white, 0.55F), Align::Centre});
    }
}

}  // namespace

Point edgePoint(Box box, Point target) {
    const Point toward = unit(target - box.centre());
    return box.centre() +
           toward / std::max(std::abs(toward.x) * 2 / box.width, std::abs(toward.y) * 2 / box.height);
}

Point pointToward(const Camera& camera, Vec3 position, const Layout& layout) {
    const Point step = unit(camera.toScreen(position) - layout.window.centre()) * 2.F;
    Point at = edgePoint(layout.window.inset(18 * layout.scale), camera.toScreen(position));
    while (layout.isCovered(at) && length(at - layout.window.centre()) > 2) at -= step;
    return at;
}

void drawMarkers(DrawList& list, const HudState& state, const Camera& camera) {
    const float scale = Layout{camera.window()}.scale;
    std::vector<Box> names;
    // Backward, since the player's ship comes last and its name matters most.
    for (std::size_t left = state.scene.bodies.size(); left > 0; --left) {
        const SceneBody& body = state.scene.bodies[left - 1];
        if (!camera.sees(body.position, drawnBodyRadiusM)) continue;
        const Point at = camera.toScreen(body.position);
        const float radius = drawnBodyRadiusM * camera.symbolPixelsPerMetreAt(body.position);
        const Point above = at - Point{0, radius * 1.55F};
        if (body.kind != BodyKind::Flare) drawTag(list, state, body, above, scale);
        if (body.kind == BodyKind::Ship)
            drawName(list, state, body, above - Point{0, 9 * scale}, scale, names);
        if (body.slot == state.scene.status.lock) drawLock(list, state.scene.status, at, radius, scale);
    }
    if (state.scene.ownShip && !state.showsScoreboard())
        drawArrows(list, state.scene, *state.scene.ownShip, camera, Layout{camera.window(), state.overlays});
}

}  // namespace seeker

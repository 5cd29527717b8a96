#include "client/hud/radar.hpp"

#include "client/hud/prop_markers.hpp"

namespace seeker {

void drawRadar(DrawList& list, const HudState& state, const Camera& camera) {
    const Layout layout{camera.window(), state.overlays};
    const Box box = layout.radar();
    const float scale = layout.scale;
    const float radius = box.width / 2;
    list.roundedBox(box, radius, palette::panel);
    for (const float share : {0.5F, 1.F})
        list.arc(box.centre(), radius * share, 0, 360, 1.2F * scale, palette::groove);

    // As far as the view from above reaches to a side.
    const float radarRangeM = 400 / camera.zoom();
    const Vec3 centre = camera.centre();
    const Point north = camera.onPlan({0, 1, 0}) * (radius / radarRangeM);
    const auto plot = [&](Sprite shape, Vec3 position, float size, Point forward, Colour colour) {
        const Vec3 offset = position - centre;
        if (offset.x * offset.x + offset.y * offset.y > radarRangeM * radarRangeM) return;
        list.sprite(shape, box.centre() + north * offset.y + rightOf(north) * offset.x,
                    Point{size, size} * scale, forward, colour);
    };
    for (const PropMark& mark : propMarksOf(state))
        plot(mark.sprite, mark.position, 5, screenUp, mark.colour);
    for (const SceneProjectile& missile : state.scene.projectiles) {
        plot(Sprite::Solid, missile.position, missile.chasesOwnShip ? 1.9F : 1.1F, screenUp,
             missile.chasesOwnShip ? palette::danger : rgb(state.weaponOf(missile.weapon).colour));
    }
    for (const SceneBody& body : state.scene.bodies) {
        const Livery livery =
            body.kind == BodyKind::Flare ? Livery{Sprite::Glow, palette::fire} : state.liveryOf(body);
        plot(livery.hull, body.position, 7, forwardOf(body.headingDeg - camera.headingDeg()), livery.colour);
    }
}

}  // namespace seeker

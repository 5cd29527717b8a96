#include "client/hud/minimap.hpp"

#include "client/hud/prop_markers.hpp"

namespace seeker {
namespace {

void drawOutline(DrawList& list, Box box, float width, Colour colour) {
    const auto corners = box.corners();
    for (int side = 0; side < 4; ++side) list.line(corners[side], corners[(side + 1) % 4], width, colour);
}

}  // namespace

void drawMinimap(DrawList& list, const HudState& state, const Camera& camera) {
    const Layout layout{camera.window(), state.overlays};
    const Box box = layout.minimap();
    const float sideM = std::max(state.arena.terrain.widthM(), state.arena.terrain.depthM());
    const auto place = [&](Vec3 position) {
        return Point{box.left + box.width * std::clamp(position.x / sideM, 0.F, 1.F),
                     box.bottom() - box.height * std::clamp(position.y / sideM, 0.F, 1.F)};
    };
    list.box(box, palette::night.faded(0.25F));
    drawOutline(list, box, 3 * layout.scale, palette::night);
    const Colour viewColour = palette::white.faded(0.6F);
    if (camera.isFromAbove()) {
        const SceneRequest view = camera.area(0);
        const Vec3 toCorner{-view.halfWidthM, view.halfDepthM, 0};
        const Point corner = place(view.centre + toCorner);
        const Point size = place(view.centre - toCorner) - corner;
        drawOutline(list, {corner.x, corner.y, size.x, size.y}, layout.scale, viewColour);
    } else {
        for (const float asideDeg : {-45.F, 45.F}) {
            const Vec3 end =
                camera.centre() + directionOf(angleFromDeg(camera.headingDeg() + asideDeg)) * (sideM / 4);
            list.streak(place(camera.centre()), place(end), layout.scale, viewColour, palette::clear);
        }
    }

    for (const SceneBody& body : state.scene.bodies) {
        if (body.kind == BodyKind::Flare || body.slot == state.scene.ownSlot) continue;
        const Point at = place(body.position);
        const bool isShip = body.kind == BodyKind::Ship;
        if (body.slot == state.scene.status.lock)
            list.sprite(Sprite::Ring, at, 8 * layout.scale, palette::lock);
        const auto [hull, colour] = state.liveryOf(body);
        if (isShip && body.team == Team::None) {
            list.sprite(hull, at, 6.5F * layout.scale, colour);
        } else {
            list.sprite(isShip ? badgeOf(body.team) : hull, at, (isShip ? 4.5F : 3.5F) * layout.scale,
                        colour);
        }
    }
    for (const PropMark& mark : propMarksOf(state))
        list.sprite(mark.sprite, place(mark.position),
                    (mark.sprite == Sprite::Pennant ? 7.5F : 4) * layout.scale, mark.colour);
    if (const auto& own = state.scene.ownShip) {
        list.sprite(Sprite::Arrow, place(own->position), Point{7, 7} * layout.scale,
                    forwardOf(own->headingDeg), palette::white);
    }
}

}  // namespace seeker

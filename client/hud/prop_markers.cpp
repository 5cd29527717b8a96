#include "client/hud/prop_markers.hpp"

#include <fmt/core.h>

#include "client/hud/markers.hpp"

namespace seeker {
namespace {

constexpr float carriedFlagBehindM = 24;
constexpr std::size_t mostGoalArrows = 5;

PropMark markOfPickup(const Pickup& pickup) {
    const Livery livery = liveryOf(pickup.kind);
    return {pickup.position, livery.hull, livery.colour,
            std::string{pickupNames.at(static_cast<std::size_t>(pickup.kind))}};
}

void addFlagMarks(std::vector<PropMark>& marks, const TeamFlag& flag, const HudState& state) {
    const Colour colour = palette::ofName(flag.team, false);
    const bool isOurs = flag.team == state.ownTeam();
    const bool isCarrying = state.scene.ownShip && state.scene.ownShip->isCarrying;
    const bool isWatching = state.ownTeam() == Team::None;
    const std::string whose = isWatching ? titleOf(flag.team) : std::string{isOurs ? "our" : "their"};
    if (!flag.isHome())
        marks.push_back(
            {flag.base, badgeOf(flag.team), colour.faded(0.7F), whose + " base", true, isOurs && isCarrying});
    PropMark mark{flag.position, Sprite::Pennant, colour, whose + " flag", flag.carrier == noSlot, true};
    if (flag.returnTick) mark.caption += fmt::format(" · {} s", state.secondsUntil(*flag.returnTick));
    if (flag.carrier != noSlot) {
        const SceneBody* carrier = state.bodyIn(flag.carrier);
        if (carrier == nullptr) return;
        mark.position =
            carrier->position - directionOf(angleFromDeg(carrier->headingDeg)) * carriedFlagBehindM;
    }
    marks.push_back(std::move(mark));
}

/// The chase view draws the prop itself.
void drawCaptionInView(DrawList& list, const PropMark& mark, const Camera& camera, float scale) {
    const Vec3 token = mark.position + Vec3{0, 0, shownPropHeightM};
    if (!mark.isTouchable || !camera.sees(token, 0)) return;
    const float radius = drawnBodyRadiusM * camera.symbolPixelsPerMetreAt(token);
    list.label({mark.caption, camera.toScreen(token) - Point{0, radius + 8 * scale}, 11 * scale,
                palette::text, Align::Centre, 160 * scale});
}

void drawMarkInView(DrawList& list, const PropMark& mark, const Camera& camera, float scale) {
    if (!camera.isFromAbove()) return drawCaptionInView(list, mark, camera, scale);
    const Point at = camera.toScreen(mark.position);
    const float radius = length(camera.toScreen(mark.position + Vec3{touchRadiusM, 0, 0}) - at);
    const float size =
        (mark.sprite == Sprite::Pennant ? 13.F : 9.F) * camera.symbolPixelsPerMetreAt(mark.position);
    if (mark.isTouchable) {
        list.sprite(Sprite::Puff, at, size * 2.4F, palette::night.faded(0.55F));
        list.arc(at, radius, 0, 360, 5 * scale, palette::night.faded(0.6F));
        list.arc(at, radius, 0, 360, 2.5F * scale, mark.colour);
        list.label({mark.caption, at + Point{0, radius + 11 * scale}, 11 * scale, palette::text,
                    Align::Centre, 160 * scale});
    }
    if (mark.sprite == Sprite::Guided) {
        for (const float side : {-1.F, 1.F})
            list.sprite(mark.sprite, at + Point{side * 0.7F, 0.2F} * size, {size, size}, forwardOf(side * 18),
                        mark.colour);
    }
    if (mark.sprite == Sprite::Disc) list.sprite(Sprite::Glow, at, size * 2, mark.colour.asLight());
    list.sprite(mark.sprite, at, size, mark.colour);
}

void drawGoalArrow(DrawList& list, const PropMark& mark, Vec3 ship, const Camera& camera,
                   const Layout& layout) {
    const float scale = layout.scale;
    const Point toward = screenDirectionTo(camera, mark.position);
    // Further in than the arrows to enemies, so that the two never meet.
    const Point at = pointToward(camera, mark.position, layout) - toward * 74.F * scale;
    list.sprite(Sprite::Puff, at, 26 * scale, palette::night.faded(0.7F));
    list.sprite(Sprite::Arrow, at + toward * 22.F * scale, Point{9, 9} * scale, toward, mark.colour);
    list.sprite(mark.sprite, at, 13 * scale, mark.colour);
    list.label({fmt::format("{} {:.0f} m", mark.caption, levelDistance(mark.position, ship)),
                at + Point{-toward.x * 30, toward.y > 0 ? -24.F : 24.F} * scale, 11 * scale, palette::text,
                Align::Centre, 200 * scale});
}

void drawFormations(DrawList& list, const Scene& scene, const Camera& camera, float scale) {
    for (const SceneBody& ship : scene.bodies) {
        if (ship.kind != BodyKind::Ship || ship.health == fullHealth || !camera.sees(ship.position, 0))
            continue;
        const auto wingman = std::ranges::find_if(scene.bodies, [&ship](const SceneBody& other) {
            return other.kind == BodyKind::Ship && other.slot != ship.slot &&
                   levelDistance(other.position, ship.position) < formationRadiusM;
        });
        if (wingman == scene.bodies.end() ||
            !camera.sees(wingman->position, camera.isFromAbove() ? formationRadiusM : 0))
            continue;
        const Point from = camera.toScreen(wingman->position);
        const Point to = camera.toScreen(ship.position);
        list.line(from, to, 2.5F * scale, palette::own.faded(0.55F));
        list.sprite(Sprite::Cross, (from + to) / 2.F, 6 * scale, palette::white);
    }
}

}  // namespace

std::vector<PropMark> propMarksOf(const HudState& state) {
    const Props& props = *state.props;
    std::vector<PropMark> marks;
    marks.reserve(props.pickups.size());
    for (const Pickup& pickup : props.pickups) marks.push_back(markOfPickup(pickup));
    for (const TeamFlag& flag : props.flags) addFlagMarks(marks, flag, state);
    if (props.wave && props.wave->phase != Wave::Phase::Calm) {
        const SceneBody* nearest = nullptr;
        const Vec3 from = state.scene.ownShip.value_or(SceneBody{}).position;
        for (const SceneBody& body : state.scene.bodies) {
            if (body.kind == BodyKind::Turret &&
                (nearest == nullptr || distance(body.position, from) < distance(nearest->position, from)))
                nearest = &body;
        }
        if (nearest != nullptr)
            marks.push_back(
                {nearest->position, Sprite::TurretBase, palette::orangeTeam, "launcher", false, true});
    }
    for (const Beacon& beacon : props.beacons) {
        marks.push_back({beacon.position, Sprite::OwnShip, palette::own,
                         "rescue " + state.nameOf(beacon.pilot, ""), true, true});
    }
    return marks;
}

void drawProps(DrawList& list, const HudState& state, const Camera& camera) {
    const Layout layout{camera.window(), state.overlays};
    if (state.props->wave) drawFormations(list, state.scene, camera, layout.scale);
    std::size_t arrows = 0;
    for (const PropMark& mark : propMarksOf(state)) {
        if (camera.sees(mark.position, touchRadiusM)) {
            // A launcher in view is drawn with the other bodies.
            if (mark.sprite != Sprite::TurretBase) drawMarkInView(list, mark, camera, layout.scale);
        } else if (mark.isGoal && state.scene.ownShip && !state.showsScoreboard() &&
                   ++arrows <= mostGoalArrows) {
            drawGoalArrow(list, mark, state.scene.ownShip->position, camera, layout);
        }
    }
}

}  // namespace seeker

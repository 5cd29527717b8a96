#include "client/view/top/world_view.hpp"

#include <algorithm>

namespace seeker {
namespace {

constexpr float projectileRadiusM = 7;
/// The sun stands in the north-west, as it does for the relief.
constexpr Vec3 shadowPerMetreUp{0.3F, -0.3F, 0};
constexpr float outlineWidthM = 1;
constexpr float projectileOutlineM = 4;

/// A ship banks into its turns, which narrows it from above.
Point halfSizeOf(const SceneBody& ship, float radius) {
    return {radius * (1 - 0.2F * std::min(std::abs(ship.turnDegPerS) / shipTurnDegPerS, 1.F)), radius};
}

void drawOutline(DrawList& list, Point centre, std::span<const Point> corners, Point forward, float width) {
    const auto place = [&](Point corner) {
        return centre + rightOf(forward) * corner.x + forward * corner.y;
    };
    for (std::size_t index = 0; index < corners.size(); ++index)
        list.line(place(corners[index]), place(corners[(index + 1) % corners.size()]), width, palette::white);
}

}  // namespace

const DrawList& WorldView::build(const Scene& scene) {
    list_.clear();
    drawShadows(scene);
    drawTrails();
    for (const SceneProjectile* projectile : cast_.bare()) drawProjectile(*projectile, false);
    for (const SceneProjectile* projectile : cast_.detailed()) drawProjectile(*projectile, true);
    for (const SceneBody* body : cast_.bodies()) {
        if (body->slot != scene.ownSlot) drawBody(*body, scene);
    }
    // Among the mode's missiles, sparks must not hide the player's ship.
    if (cast_.modesCount() > 0) drawParticles();
    markChasers();
    if (scene.ownShip) drawBody(*scene.ownShip, scene);
    if (cast_.modesCount() == 0) drawParticles();
    return list_;
}

void WorldView::addGhosts(std::span<const Body> ships, std::span<const Vec3> projectiles) {
    const float scale = camera_.pixelsPerMetre();
    const std::array<Point, 4> dart{{{0, 1}, {0.8F, -0.8F}, {0, -0.4F}, {-0.8F, -0.8F}}};
    const std::array<Point, 4> diamond{{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}};
    for (const Body& ship : ships) {
        drawOutline(list_, camera_.toScreen(ship.position()), dart,
                    forwardOf(degFromAngle(ship.heading)) * drawnBodyRadiusM * scale, outlineWidthM * scale);
    }
    for (const Vec3 position : projectiles) {
        drawOutline(list_, camera_.toScreen(position), diamond, screenUp * projectileOutlineM * scale,
                    outlineWidthM * scale);
    }
}

void WorldView::drawTrails() {
    spectacle_.trails().forEach([this](const Trails::Streak& streak) {
        if (!camera_.sees(streak.to, distance(streak.from, streak.to))) return;
        list_.streak(camera_.toScreen(streak.from), camera_.toScreen(streak.to),
                     streak.widthM * camera_.pixelsPerMetre(), streak.fromColour, streak.toColour);
    });
}

void WorldView::drawParticles() {
    spectacle_.particles().forEach([this](const Particles::Speck& speck) {
        const float radius = speck.radiusM * camera_.pixelsPerMetre();
        list_.sprite(speck.sprite, camera_.toScreen(speck.origin + speck.drift), {radius, radius},
                     unit({speck.drift.x, -speck.drift.y}), speck.colour);
    });
}

void WorldView::markChasers() {
    for (const SceneProjectile* chaser : cast_.markedChasers()) {
        const float radiusM = projectileRadiusM * cast_.scaleOf(chaser->weapon);
        // With dark edges and a shape of its own, since red on green is no contrast to some eyes.
        list_.sprite(Sprite::Reticle, camera_.toScreen(chaser->position),
                     2 * radiusM * camera_.symbolPixelsPerMetre(),
                     mix(palette::danger, palette::white, 0.35F));
    }
}

void WorldView::drawShadows(const Scene& scene) {
    const auto drawShadow = [&](Sprite sprite, Vec3 position, float headingDeg, float radiusM) {
        const float heightM = std::max(position.z - terrain_.heightAt(position.x, position.y), 0.F);
        const float radius = radiusM * camera_.symbolPixelsPerMetre();
        list_.sprite(sprite, camera_.toScreen(position + shadowPerMetreUp * heightM), {radius, radius},
                     forwardOf(headingDeg), palette::black.faded(0.5F / (1 + heightM / 120)));
    };
    for (const SceneBody* body : cast_.bodies()) {
        if (body->kind == BodyKind::Flare) continue;
        const float headingDeg = body->kind == BodyKind::Ship ? body->headingDeg : 0;
        drawShadow(liveryIn(scene, *body).hull, body->position, headingDeg, drawnBodyRadiusM * 0.85F);
    }
    for (const SceneProjectile* projectile : cast_.detailed()) {
        drawShadow(spriteOf(cast_.weaponOf(projectile->weapon)), projectile->position, projectile->headingDeg,
                   projectileRadiusM * 0.85F);
    }
}

void WorldView::drawBody(const SceneBody& body, const Scene& scene) {
    const Point at = camera_.toScreen(body.position);
    const Point forward = forwardOf(body.headingDeg);
    const float radius = drawnBodyRadiusM * camera_.symbolPixelsPerMetre();
    const auto [hull, colour] = liveryIn(scene, body);
    if (body.kind == BodyKind::Flare) {
        list_.sprite(Sprite::Glow, at, radius * flicker_.between(1.1F, 1.5F), palette::fire.asLight());
        for (const Point ray : {forward, rightOf(forward)})
            list_.sprite(Sprite::Glow, at, Point{0.16F, flicker_.between(0.9F, 1.5F)} * radius, ray,
                         palette::flash);
        list_.sprite(Sprite::Glow, at, radius * 0.5F, palette::white);
        return;
    }
    if (body.kind == BodyKind::Turret) {
        list_.sprite(Sprite::TurretBase, at, radius, colour);
        list_.sprite(Sprite::TurretGun, at, {radius, radius}, forward, colour);
    } else {
        const float thrust =
            std::min(length(body.velocity) / shipCruiseMps, 2.F) * flicker_.between(0.6F, 0.72F);
        const Point nozzle = at - forward * radius * (0.7F + thrust * 0.3F);
        if (cast_.modesCount() > Cast::maxDetailedOfMode)
            list_.sprite(Sprite::Puff, at, radius * 2.2F, palette::night.faded(0.7F));
        list_.sprite(Sprite::Glow, at, radius * 2, colour.faded(0.22F).asLight());
        list_.sprite(Sprite::Glow, nozzle, Point{0.4F, thrust * 1.3F} * radius, forward, colour.asLight());
        list_.sprite(Sprite::Glow, nozzle, Point{0.2F, thrust * 0.7F} * radius, forward, palette::flash);
        list_.sprite(hull, at, halfSizeOf(body, radius), forward, colour);
    }
    if (body.isShielded) {
        list_.sprite(Sprite::Puff, at, radius * 1.7F, palette::white.faded(0.14F));
        list_.sprite(Sprite::Ring, at, radius * 1.5F, palette::white.faded(flicker_.between(0.7F, 0.9F)));
    }
}

void WorldView::drawProjectile(const SceneProjectile& projectile, bool isDetailed) {
    const Weapon& weapon = cast_.weaponOf(projectile.weapon);
    const Point at = camera_.toScreen(projectile.position);
    const Point forward = forwardOf(projectile.headingDeg);
    const float radius =
        projectileRadiusM * camera_.symbolPixelsPerMetre() * cast_.scaleOf(projectile.weapon);
    const Colour colour = rgb(weapon.colour);
    if (isDetailed) {
        list_.sprite(Sprite::Glow, at, radius * 1.7F, colour.faded(0.35F).asLight());
        if (!weapon.isBallistic) {
            list_.sprite(Sprite::Glow, at - forward * radius,
                         Point{0.45F, flicker_.between(0.8F, 1.2F)} * radius, forward, palette::flash);
        }
    }
    list_.sprite(spriteOf(weapon), at, {radius, radius}, forward, colour);
}

}  // namespace seeker

#include "client/view/top/world_view.hpp"

#include <algorithm>

namespace seeker {
namespace {

constexpr float projectileRadiusM = 7;
/// Wide enough for a shadow or an explosion to reach into view.
constexpr float cullMarginM = 60;
/// The sun stands in the north-west, as it does for the relief.
constexpr Vec3 shadowPerMetreUp{0.3F, -0.3F, 0};

constexpr float leastModesScale = 0.5F;

Livery liveryOfBody(const SceneBody& body, bool isOwn) {
    return liveryOf(body.kind, body.team, body.slot, isOwn);
}

/// A ship banks into its turns, which narrows it from above.
Point halfSizeOf(const SceneBody& ship, float radius) {
    return {radius * (1 - 0.2F * std::min(std::abs(ship.turnDegPerS) / shipTurnDegPerS, 1.F)), radius};
}

bool concernsPlayer(const SceneProjectile& projectile, const Scene& scene) {
    return projectile.chasesOwnShip || (projectile.shooter == scene.ownSlot && scene.ownSlot != noSlot);
}

}  // namespace

const Weapon& WorldView::weaponOf(WeaponId id) const {
    return arena_.rules[id < arena_.rules.size() ? id : 0].weapon;
}

const DrawList& WorldView::build(const Scene& scene, const TopCamera& camera, float seconds) {
    cull(scene, camera);
    trails_.advance(seconds);
    extendTrails(scene);
    particles_.advance(seconds);
    for (const SceneEffect& effect : scene.effects) {
        if (!camera.sees(effect.position, cullMarginM)) continue;
        if (effect.kind != SceneEffect::Kind::BodyDestroyed && isModes(effect.weapon)) {
            particles_.showLightly(effect, weaponOf(effect.weapon));
        } else {
            particles_.show(effect, weaponOf(effect.weapon));
        }
    }

    for (const SceneBody* body : bodies_) {
        if (body->kind == BodyKind::Ship) particles_.smoke(*body, seconds);
    }

    list_.clear();
    drawShadows(camera);
    trails_.draw(list_, camera);
    for (const SceneProjectile* projectile : bare_) drawProjectile(*projectile, false, camera);
    for (const SceneProjectile* projectile : detailed_) drawProjectile(*projectile, true, camera);
    for (const SceneBody* body : bodies_) {
        if (body->slot != scene.ownSlot) drawBody(*body, false, camera);
    }
    // Among the mode's missiles, sparks must not hide the player's ship.
    if (modesCount_ > 0) particles_.draw(list_, camera);
    if (scene.ownShip) {
        markChasers(*scene.ownShip, camera);
        drawBody(*scene.ownShip, true, camera);
    }
    if (modesCount_ == 0) particles_.draw(list_, camera);
    return list_;
}

void WorldView::markChasers(const SceneBody& ship, const TopCamera& camera) {
    const auto marked = static_cast<std::ptrdiff_t>(std::min(chasers_.size(), maxMarkedChasers));
    std::ranges::partial_sort(chasers_, chasers_.begin() + marked, {}, [&ship](const SceneProjectile* each) {
        return distance(each->position, ship.position);
    });
    chasers_.resize(marked);
    for (const SceneProjectile* chaser : chasers_) {
        const float radiusM = projectileRadiusM * (isModes(chaser->weapon) ? modesScale_ : 1);
        // With dark edges and a shape of its own, since red on green is no contrast to some eyes.
        list_.sprite(Sprite::Reticle, camera.toScreen(chaser->position),
                     2 * radiusM * camera.symbolPixelsPerMetre(),
                     mix(palette::danger, palette::white, 0.35F));
    }
}

void WorldView::cull(const Scene& scene, const TopCamera& camera) {
    ownSlot_ = scene.ownSlot;
    bodies_.clear();
    detailed_.clear();
    bare_.clear();
    chasers_.clear();
    modesCount_ = 0;
    for (const SceneBody& body : scene.bodies) {
        if (camera.sees(body.position, cullMarginM)) bodies_.push_back(&body);
    }
    for (const SceneProjectile& projectile : scene.projectiles) {
        if (!camera.sees(projectile.position, cullMarginM)) continue;
        const std::size_t room =
            concernsPlayer(projectile, scene) ? 2 * maxDetailedProjectiles : maxDetailedProjectiles;
        const bool isInCrowd = isModes(projectile.weapon) && ++modesCount_ > maxDetailedOfMode;
        (detailed_.size() < room && !isInCrowd ? detailed_ : bare_).push_back(&projectile);
        if (projectile.chasesOwnShip) chasers_.push_back(&projectile);
    }
    const float roominess = maxDetailedOfMode / std::max(static_cast<float>(modesCount_), 1.F);
    modesScale_ = std::clamp(std::sqrt(std::sqrt(roominess)), leastModesScale, 1.F);
}

void WorldView::extendTrails(const Scene& scene) {
    for (const SceneBody* body : bodies_) {
        if (body->kind == BodyKind::Turret) continue;
        const bool isOwn = body->slot == scene.ownSlot;
        const Colour colour = body->kind == BodyKind::Flare
                                  ? palette::flash.faded(0.8F)
                                  : mix(liveryOfBody(*body, isOwn).colour, palette::white, 0.5F).faded(0.35F);
        // Hashed, so that it is no projectile's key.
        const std::uint64_t key = mixBits(~((std::uint64_t{body->slot} << 16) | body->life));
        trails_.extend(key, body->position, {colour, 1.6F, 1.4F, true});
    }
    for (const SceneProjectile* projectile : detailed_) {
        const Colour colour = mix(rgb(weaponOf(projectile->weapon).colour), palette::white, 0.25F);
        trails_.extend(projectile->key, projectile->position,
                       {colour.faded(0.9F), 1.6F, 1.3F, concernsPlayer(*projectile, scene)});
    }
}

void WorldView::drawShadows(const TopCamera& camera) {
    const auto drawShadow = [&](Sprite sprite, Vec3 position, float headingDeg, float radiusM) {
        const float heightM = std::max(position.z - arena_.terrain.heightAt(position.x, position.y), 0.F);
        const float radius = radiusM * camera.symbolPixelsPerMetre();
        list_.sprite(sprite, camera.toScreen(position + shadowPerMetreUp * heightM), {radius, radius},
                     forwardOf(headingDeg), palette::black.faded(0.5F / (1 + heightM / 120)));
    };
    for (const SceneBody* body : bodies_) {
        if (body->kind == BodyKind::Flare) continue;
        const float headingDeg = body->kind == BodyKind::Ship ? body->headingDeg : 0;
        drawShadow(liveryOfBody(*body, body->slot == ownSlot_).hull, body->position, headingDeg,
                   drawnBodyRadiusM * 0.85F);
    }
    for (const SceneProjectile* projectile : detailed_) {
        drawShadow(spriteOf(weaponOf(projectile->weapon)), projectile->position, projectile->headingDeg,
                   projectileRadiusM * 0.85F);
    }
}

void WorldView::drawBody(const SceneBody& body, bool isOwn, const TopCamera& camera) {
    const Point at = camera.toScreen(body.position);
    const Point forward = forwardOf(body.headingDeg);
    const float radius = drawnBodyRadiusM * camera.symbolPixelsPerMetre();
    const auto [hull, colour] = liveryOfBody(body, isOwn);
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
        if (modesCount_ > maxDetailedOfMode)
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

void WorldView::drawProjectile(const SceneProjectile& projectile, bool isDetailed, const TopCamera& camera) {
    const Weapon& weapon = weaponOf(projectile.weapon);
    const Point at = camera.toScreen(projectile.position);
    const Point forward = forwardOf(projectile.headingDeg);
    const float radius =
        projectileRadiusM * camera.symbolPixelsPerMetre() * (isModes(projectile.weapon) ? modesScale_ : 1);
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

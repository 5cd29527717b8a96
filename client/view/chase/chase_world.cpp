#include "client/view/chase/chase_world.hpp"

#include "client/view/chase/landmarks.hpp"

namespace seeker {
namespace {

constexpr float missileRadiusM = 5.5F;
constexpr float propSpinDegPerS = 70;
/// Further off, a shadow is under a pixel tall.
constexpr float crowdShadowM = 260;
/// Fire and smoke are sized for the view from above, where all is drawn larger.
constexpr float effectScale = 0.62F;
/// A ship that is nearer than this share of the way to the subject would hide it, and is seen through.
constexpr float inTheWayShare = 0.8F;
constexpr std::size_t mostGhostModels = 200;

}  // namespace

const Picture& ChaseWorld::build(const Sources& sources, float seconds) {
    const Cast& cast = sources.spectacle.cast();
    spinDeg_ = wrapDeg(spinDeg_ + propSpinDegPerS * seconds);
    picture_.begin(camera_.lens());
    picture_.slideShare = ground_.plan().slideShare();
    ground_.look(camera_.lens(), picture_.ground);
    addShadows(sources);
    addFence(picture_, terrain_);
    addProps(picture_, camera_, terrain_, sources.props, sources.scene, spinDeg_);
    addEffects(sources.spectacle);
    addCrowd(cast);
    for (const SceneProjectile* missile : cast.detailed()) addMissile(*missile, sources);
    for (const SceneBody& body : sources.scene.bodies) addBody(body, sources);
    for (const SceneProjectile* chaser : cast.markedChasers()) {
        if (!camera_.sees(chaser->position, 0)) continue;
        picture_.mark(Sprite::Reticle, chaser->position,
                      drawnM(2 * missileRadiusM * cast.scaleOf(chaser->weapon), chaser->position),
                      mix(palette::danger, palette::white, 0.35F));
    }
    return picture_;
}

void ChaseWorld::addShadow(Sprite shape, Vec3 position, float headingDeg, float radiusM) {
    const float heightM = std::max(position.z - terrain_.heightAt(position.x, position.y), 0.F);
    const Point ahead = forwardOf(headingDeg);
    picture_.decal(shape, terrain_, {position, {{-ahead.y, -ahead.x, 0}, {ahead.x, -ahead.y, 0}}, radiusM},
                   palette::black.faded(0.62F / (1 + heightM / 160)));
}

void ChaseWorld::addShadows(const Sources& sources) {
    const Cast& cast = sources.spectacle.cast();
    for (const SceneBody* body : cast.bodies()) {
        if (body->kind == BodyKind::Turret) continue;
        const Vec3 at = body->position;
        const bool isShip = body->kind == BodyKind::Ship;
        addShadow(isShip ? liveryIn(sources.scene, *body).hull : Sprite::Disc, at, body->headingDeg,
                  drawnM(isShip ? drawnBodyRadiusM : 3, at));
        // A plumb line says whose shadow it is.
        if (isShip && distance(at, camera_.centre()) > 1) {
            picture_.ribbon(at, {at.x, at.y, terrain_.heightAt(at.x, at.y)}, drawnM(1.6F, at),
                            palette::white.faded(0.1F), palette::white.faded(0.5F));
        }
    }
    for (const SceneProjectile* missile : cast.detailed()) {
        addShadow(spriteOf(cast.weaponOf(missile->weapon)), missile->position, missile->headingDeg,
                  drawnM(missileRadiusM * cast.scaleOf(missile->weapon), missile->position));
    }
    for (const SceneProjectile* missile : cast.bare()) {
        if (levelDistance(missile->position, camera_.centre()) < crowdShadowM)
            addShadow(Sprite::Disc, missile->position, 0, 1.5F * cast.scaleOf(missile->weapon));
    }
}

void ChaseWorld::addBody(const SceneBody& body, const Sources& sources) {
    const Vec3 at = body.position;
    const float radiusM = drawnM(drawnBodyRadiusM, at);
    if (!camera_.sees(at, 2 * radiusM)) return;
    const auto [hull, colour] = liveryIn(sources.scene, body);
    const Axes axes = sources.attitudes.of(body);
    if (body.kind == BodyKind::Flare) {
        picture_.glow(Sprite::Glow, at, radiusM * flicker_.between(0.9F, 1.3F), palette::fire.asLight());
        picture_.mark(Sprite::Glow, at, radiusM * 0.4F, palette::white);
        return;
    }
    if (body.kind == BodyKind::Turret) {
        picture_.solid(Sprite::TurretBase, {at, {}, radiusM}, colour);
        picture_.solid(Sprite::TurretGun, {at, Axes::facing(body.headingDeg, 12), radiusM}, colour);
    } else if (camera_.lens().depthOf(at) < inTheWayShare * camera_.lens().depthOf(camera_.centre())) {
        picture_.ghost(hull, {at, axes, radiusM}, colour);
    } else {
        picture_.solid(hull, {at, axes, radiusM}, colour);
        const float thrust =
            std::min(length(body.velocity) / shipCruiseMps, 2.F) * flicker_.between(0.85F, 1);
        const Vec3 nozzle = at - axes.forward * (0.72F * radiusM);
        picture_.glow(Sprite::Glow, nozzle, 0.42F * radiusM * thrust, colour.asLight());
        picture_.glow(Sprite::Glow, nozzle, 0.2F * radiusM * thrust, palette::flash);
    }
    if (body.isShielded) {
        picture_.glow(Sprite::Puff, at, radiusM * 1.5F, palette::own.faded(0.12F));
        picture_.mark(Sprite::Ring, at, radiusM * 1.35F, palette::white.faded(flicker_.between(0.4F, 0.55F)));
    }
}

void ChaseWorld::addMissile(const SceneProjectile& missile, const Sources& sources) {
    const Cast& cast = sources.spectacle.cast();
    const Vec3 at = missile.position;
    const float radiusM = drawnM(missileRadiusM * cast.scaleOf(missile.weapon), at);
    if (!camera_.sees(at, 2 * radiusM)) return;
    const Weapon& weapon = cast.weaponOf(missile.weapon);
    const Colour colour = rgb(weapon.colour);
    const Axes axes = sources.attitudes.of(missile);
    picture_.solid(spriteOf(weapon), {at, axes, radiusM}, colour);
    picture_.glow(Sprite::Glow, at, radiusM * 1.7F, colour.faded(0.4F).asLight());
    if (!weapon.isBallistic)
        picture_.glow(Sprite::Glow, at - axes.forward * (0.8F * radiusM),
                      radiusM * flicker_.between(0.45F, 0.6F), palette::flash);
}

void ChaseWorld::addCrowd(const Cast& cast) {
    for (const SceneProjectile* missile : cast.bare()) {
        const Vec3 at = missile->position;
        if (!camera_.lens().seesBall(at, missileRadiusM)) continue;
        picture_.mark(Sprite::Diamond, at, drawnM(0.6F * missileRadiusM * cast.scaleOf(missile->weapon), at),
                      rgb(cast.weaponOf(missile->weapon).colour));
    }
}

void ChaseWorld::addEffects(const Spectacle& spectacle) {
    spectacle.trails().forEach([this](const Trails::Streak& streak) {
        picture_.ribbon(streak.from, streak.to, drawnM(1.5F * streak.widthM, streak.to), streak.fromColour,
                        streak.toColour);
    });
    spectacle.particles().forEach([this](const Particles::Speck& speck) {
        const Vec3 at = speck.origin + speck.drift * effectScale;
        if (speck.sprite == Sprite::Bolt) {
            const Colour colour = mix(speck.colour, palette::fire.faded(speck.colour.red).asLight(), 0.45F);
            picture_.ribbon(at - speck.drift * 0.12F, at, drawnM(0.9F, at), palette::clear, colour);
            picture_.ribbon(at, at + speck.drift * 0.02F, drawnM(0.9F, at), colour, palette::clear);
        } else if (speck.sprite == Sprite::Arrow) {
            addWreckage(at, speck);
        } else {
            picture_.glow(speck.sprite, at, speck.radiusM * effectScale, speck.colour);
        }
    });
}

/// It tumbles as it flies, and burns out.
void ChaseWorld::addWreckage(Vec3 at, const Particles::Speck& speck) {
    const float radiusM = speck.radiusM * effectScale * std::min(3 * speck.colour.alpha, 1.F);
    if (!camera_.sees(at, radiusM)) return;
    const Axes axes = Axes::facing(wrapDeg(23 * speck.drift.x), 60 * std::sin(speck.drift.y / 4));
    picture_.solid(Sprite::Boomerang, {at, axes, radiusM}, mix(palette::smoke, palette::dust, 0.2F));
    picture_.glow(Sprite::Glow, at, 1.6F * radiusM, palette::fire.faded(speck.colour.alpha).asLight());
}

void ChaseWorld::addGhosts(std::span<const Body> ships, std::span<const Vec3> projectiles) {
    for (const Body& ship : ships) {
        const Vec3 at = ship.position();
        if (camera_.sees(at, drawnBodyRadiusM))
            picture_.ghost(Sprite::OwnShip,
                           {at, Axes::facing(degFromAngle(ship.heading), 0), drawnM(drawnBodyRadiusM, at)});
    }
    std::size_t models = 0;
    for (const Vec3 at : projectiles) {
        if (!camera_.sees(at, missileRadiusM)) continue;
        if (++models <= mostGhostModels) {
            picture_.ghost(Sprite::Diamond, {at, {}, drawnM(missileRadiusM, at)});
        } else {
            picture_.mark(Sprite::Ring, at, drawnM(0.6F * missileRadiusM, at), palette::white);
        }
    }
}

}  // namespace seeker

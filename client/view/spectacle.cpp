#include "client/view/spectacle.hpp"

namespace seeker {

void Spectacle::advance(const Scene& scene, const SceneRequest& area, float seconds,
                        const std::optional<SceneRequest>& aside) {
    cast_.gather(scene, area, aside);
    trails_.advance(seconds);
    extendTrails(scene);
    particles_.advance(seconds);
    for (const SceneEffect& effect : scene.effects) {
        if (!cast_.covers(effect.position)) continue;
        if (effect.kind != SceneEffect::Kind::BodyDestroyed && cast_.isModes(effect.weapon)) {
            particles_.showLightly(effect, cast_.weaponOf(effect.weapon));
        } else {
            particles_.show(effect, cast_.weaponOf(effect.weapon));
        }
    }
    for (const SceneBody* body : cast_.bodies()) {
        if (body->kind == BodyKind::Ship) particles_.smoke(*body, seconds);
    }
}

void Spectacle::extendTrails(const Scene& scene) {
    for (const SceneBody* body : cast_.bodies()) {
        if (body->kind == BodyKind::Turret) continue;
        const Colour colour = body->kind == BodyKind::Flare
                                  ? palette::flash.faded(0.8F)
                                  : mix(liveryIn(scene, *body).colour, palette::white, 0.5F).faded(0.35F);
        trails_.extend(keyOf(*body), body->position, {colour, 1.6F, 1.4F, true});
    }
    for (const SceneProjectile* projectile : cast_.detailed()) {
        const Colour colour = mix(rgb(cast_.weaponOf(projectile->weapon).colour), palette::white, 0.25F);
        trails_.extend(projectile->key, projectile->position,
                       {colour.faded(0.9F), 1.6F, 1.3F, concernsPlayer(*projectile, scene)});
    }
}

}  // namespace seeker

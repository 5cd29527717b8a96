#include "client/view/particles.hpp"

#include <span>

namespace seeker {

void Particles::advance(float seconds) {
    for (Particle& particle : particles_) particle.ageS += seconds;
    std::erase_if(particles_, [](const Particle& particle) { return particle.ageS >= particle.lifeS; });
}

void Particles::emit(Vec3 origin, int count, Particle model) {
    model.origin = origin;
    for (int made = 0; made < count && particles_.size() < maxParticles; ++made) {
        const Point drift = forwardOf(random_.between(0, 360)) * model.reachM * random_.between(0.3F, 1);
        Particle& particle = particles_.emplace_back(model);
        particle.drift = {drift.x, drift.y, model.reachM * random_.between(-0.3F, 1)};
        particle.lifeS *= random_.between(0.7F, 1.2F);
    }
}

void Particles::explode(Vec3 origin, float radiusM, Colour tint) {
    // In a barrage each explosion gets less, so that all of them still show.
    if (particles_.size() < maxParticles / 3) {
        emit(origin, 8, {Sprite::Puff, palette::smoke.faded(0.6F), radiusM * 0.55F, 1.8F, radiusM * 1.3F});
        emit(origin, 7, {Sprite::Puff, palette::ember, radiusM * 0.5F, 0.8F, radiusM});
        emit(origin, 6, {Sprite::Puff, palette::fire.faded(0.9F), radiusM * 0.35F, 0.6F, radiusM * 0.8F});
        emit(origin, 12, {Sprite::Bolt, palette::flash.asLight(), 4, 0.7F, radiusM * 2.8F});
        emit(origin, 1, {Sprite::Ring, tint.faded(0.45F).asLight(), radiusM * 1.7F, 0.4F});
    }
    emit(origin, 1,
         {Sprite::Glow, mix(palette::flash, palette::fire, 0.4F).asLight(), radiusM * 1.7F, 0.45F});
}

bool Particles::isRepeat(const SceneEffect& effect) const {
    constexpr float recentS = 0.15F;
    constexpr float nearM = 10;
    // The youngest come last.
    for (std::size_t count = particles_.size(); count > 0 && particles_[count - 1].ageS < recentS; --count) {
        const Particle& particle = particles_[count - 1];
        if (particle.cause == effect.kind && distance(particle.origin, effect.position) < nearM) return true;
    }
    return false;
}

void Particles::show(const SceneEffect& effect, const Weapon& weapon) {
    if (particles_.size() == maxParticles || isRepeat(effect)) return;
    const std::size_t firstNew = particles_.size();
    const Colour tint = rgb(weapon.colour);
    switch (effect.kind) {
        case SceneEffect::Kind::Launch:
            emit(effect.position, 1, {Sprite::Glow, tint.asLight(), 16, 0.2F});
            break;
        case SceneEffect::Kind::Bounce:
        case SceneEffect::Kind::Dud:
            emit(effect.position, 4, {Sprite::Puff, palette::dust.faded(0.5F), 5, 0.8F, 7});
            break;
        case SceneEffect::Kind::Explosion:
            explode(effect.position, std::clamp(weapon.damageRadiusM, 14.F, 40.F), tint);
            break;
        case SceneEffect::Kind::BodyDestroyed:
            explode(effect.position, 32, palette::flash);
            emit(effect.position, 8, {Sprite::Arrow, palette::smoke, 3, 1.6F, 55});
            break;
    }
    for (Particle& particle : std::span{particles_}.subspan(firstNew)) particle.cause = effect.kind;
}

void Particles::showLightly(const SceneEffect& effect, const Weapon& weapon) {
    if (effect.kind != SceneEffect::Kind::Explosion || particles_.size() > maxParticles / 2) return;
    const Colour tint = rgb(weapon.colour);
    emit(effect.position, 1, {Sprite::Glow, mix(tint, palette::fire, 0.5F).faded(0.8F), 9, 0.35F, 6});
    if (weapon.damageRadiusM > 0)
        emit(effect.position, 1, {Sprite::Ring, tint.faded(0.16F), weapon.damageRadiusM, 0.45F});
}

void Particles::smoke(const SceneBody& ship, float seconds) {
    constexpr float smokingHealth = 70;
    constexpr float puffsPerS = 24;
    const float damage = 1 - static_cast<float>(ship.health) / smokingHealth;
    if (damage <= 0 || particles_.size() > maxParticles / 2) return;
    // The fraction of a puff becomes a chance of one, so the smoke is as thick at any frame rate.
    const int puffs = static_cast<int>(puffsPerS * seconds + random_.between(0, 1));
    const Point back = forwardOf(ship.headingDeg) * -12.F;
    const Vec3 tail = ship.position + Vec3{back.x, -back.y, 0};
    emit(tail, puffs, {Sprite::Puff, palette::smoke.faded(0.25F + 0.4F * damage), 4 + 4 * damage, 1.3F, 4});
    if (damage > 0.5F) emit(tail, puffs, {Sprite::Puff, palette::fire.asLight(), 3, 0.25F, 3});
}

}  // namespace seeker

#pragma once

#include "client/replica/scene.hpp"
#include "client/view/sprites.hpp"
#include "shared/sim/random.hpp"

namespace seeker {

/// Flashes, fire, sparks and smoke.
class Particles {
public:
    static constexpr std::size_t maxParticles = 1200;

    /// One of them, as it looks now.
    struct Speck {
        Sprite sprite = Sprite::Glow;
        Colour colour;
        float radiusM = 0;
        Vec3 origin;
        Vec3 drift;
    };

    void advance(float seconds);
    /// `weapon` means nothing for BodyDestroyed. When full, it shows nothing new.
    void show(const SceneEffect& effect, const Weapon& weapon);
    /// For missiles that come in thousands: a spark, or the ring of a blast, and no smoke.
    void showLightly(const SceneEffect& effect, const Weapon& weapon);
    /// Call it every frame for a ship in view. The more damaged, the thicker its smoke.
    void smoke(const SceneBody& ship, float seconds);

    /// The oldest first.
    void forEach(const auto& visit) const {
        for (const Particle& particle : particles_) {
            const float left = 1 - particle.ageS / particle.lifeS;
            const float spread = 1 - left * left * left;
            visit(Speck{particle.sprite, particle.colour.faded(left),
                        particle.radiusM * (0.4F + 0.6F * spread), particle.origin, particle.drift * spread});
        }
    }

private:
    struct Particle {
        Sprite sprite = Sprite::Glow;
        Colour colour;
        float radiusM = 1;
        float lifeS = 1;
        /// How far from the start it may drift.
        float reachM = 0;
        Vec3 origin;
        Vec3 drift;
        float ageS = 0;
        std::optional<SceneEffect::Kind> cause;
    };

    /// Whether the same thing has just happened there. Piled up, the flashes would burn out to white.
    [[nodiscard]] bool isRepeat(const SceneEffect& effect) const;
    void emit(Vec3 origin, int count, Particle model);
    void explode(Vec3 origin, float radiusM, Colour tint);

    Random random_{1};
    std::vector<Particle> particles_;
};

}  // namespace seeker

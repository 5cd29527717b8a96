#pragma once

#include "client/view/draw_list.hpp"
#include "client/view/top/top_camera.hpp"
#include "shared/sim/random.hpp"

namespace seeker {

/// Flashes, fire, sparks and smoke.
class Particles {
public:
    static constexpr std::size_t maxParticles = 1200;

    void advance(float seconds);
    /// `weapon` means nothing for BodyDestroyed. When full, it shows nothing new.
    void show(const SceneEffect& effect, const Weapon& weapon);
    /// For missiles that come in thousands: a spark, or the ring of a blast, and no smoke.
    void showLightly(const SceneEffect& effect, const Weapon& weapon);
    /// Call it every frame for a ship in view. The more damaged, the thicker its smoke.
    void smoke(const SceneBody& ship, float seconds);
    void draw(DrawList& list, const TopCamera& camera) const;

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

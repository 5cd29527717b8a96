#pragma once

#include "client/view/cast.hpp"
#include "client/view/particles.hpp"
#include "client/view/trails.hpp"

namespace seeker {

/// All that there is to see above the ground, in the world's own metres: the cast, and the trails and fire
/// that it leaves. Either view draws this.
class Spectacle {
public:
    /// The arena must outlive it.
    explicit Spectacle(const Arena& arena) : cast_(arena) {}

    /// `seconds` have passed since the scene before. Nothing outside the two areas is kept up.
    void advance(const Scene& scene, const SceneRequest& area, float seconds,
                 const std::optional<SceneRequest>& aside = {});
    /// For when the next scene does not follow from the last.
    void cut() {
        trails_ = {};
        particles_ = {};
    }

    [[nodiscard]] const Cast& cast() const { return cast_; }
    [[nodiscard]] const Trails& trails() const { return trails_; }
    [[nodiscard]] const Particles& particles() const { return particles_; }

private:
    void extendTrails(const Scene& scene);

    Cast cast_;
    Trails trails_;
    Particles particles_;
};

[[nodiscard]] inline Livery liveryIn(const Scene& scene, const SceneBody& body) {
    return liveryOf(body.kind, body.team, body.slot, body.slot == scene.ownSlot);
}

/// It lasts for one life, and is no projectile's key.
[[nodiscard]] inline std::uint64_t keyOf(const SceneBody& body) {
    return mixBits(~((std::uint64_t{body.slot} << 16) | body.life));
}

}  // namespace seeker

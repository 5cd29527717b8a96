#pragma once

#include "client/view/chase/lens.hpp"
#include "client/view/spectacle.hpp"
#include "shared/sim/id_map.hpp"

namespace seeker {

/// The pitch and bank of what is drawn in detail. A scene's headings turn at a limited rate already; these do
/// the same, since a climb too changes only once a tick.
class Attitudes {
public:
    static constexpr float shipPitchDegPerS = 90;
    static constexpr float missilePitchDegPerS = 360;

    /// `seconds` have passed since the scene before.
    void advance(const Scene& scene, const Cast& cast, float seconds);

    [[nodiscard]] Axes of(const SceneBody& body) const {
        return find(keyOf(body), body.headingDeg, body.velocity);
    }
    [[nodiscard]] Axes of(const SceneProjectile& missile) const {
        return find(missile.key, missile.headingDeg, missile.velocity);
    }

private:
    struct Attitude {
        float pitchDeg = 0;
        float bankDeg = 0;
    };

    void turn(std::uint64_t key, Attitude wanted, float mostPitchDeg, float bankKept);
    [[nodiscard]] Axes find(std::uint64_t key, float headingDeg, Vec3 velocity) const;

    tsl::robin_map<std::uint64_t, Attitude, IdHash> now_;
    tsl::robin_map<std::uint64_t, Attitude, IdHash> before_;
};

}  // namespace seeker

#pragma once

#include "shared/sim/heading.hpp"
#include "shared/sim/id_map.hpp"

namespace seeker {

/// Where something is, and which way it points.
struct Pose {
    Vec3 position;
    Vec3 velocity;
    float headingDeg = 0;
};

/// Hides corrections: when a thing turns out to be elsewhere, it is drawn where it was and the
/// difference fades. Drawn headings turn at a limited rate. Neither depends on the frame rate.
class Smoother {
public:
    /// Starts a frame, `seconds` after the one before.
    void beginFrame(float seconds);
    /// The pose to draw. `isRevised` says that the source may have jumped since the last frame.
    [[nodiscard]] Pose smooth(std::uint64_t key, const Pose& pose, bool isRevised, TurnRule turn);

private:
    struct Drawn {
        std::uint64_t frame = 0;
        Pose source;
        Vec3 offset;
        float headingDeg = 0;
    };

    tsl::robin_map<std::uint64_t, Drawn, IdHash> drawn_;
    std::uint64_t frame_ = 1;
    float seconds_ = 0;
    float fade_ = 1;
};

}  // namespace seeker

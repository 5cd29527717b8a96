#pragma once

#include <vector>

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
        std::uint64_t key = 0;
        std::uint64_t frame = 0;
        Pose source;
        Vec3 offset;
        float headingDeg = 0;
    };

    [[nodiscard]] Drawn& find(std::uint64_t key);
    void sweep();

    /// Kept in the order of drawing, which changes little, so that the next is usually the one asked for.
    std::vector<Drawn> drawn_;
    tsl::robin_map<std::uint64_t, std::size_t, IdHash> places_;
    std::size_t nextPlace_ = 0;
    /// The places asked for in this frame, in order.
    std::vector<std::size_t> order_;
    std::vector<Drawn> spare_;
    std::uint64_t frame_ = 1;
    float seconds_ = 0;
    float fade_ = 1;
};

}  // namespace seeker

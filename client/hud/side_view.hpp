#pragma once

#include <deque>
#include <optional>

#include "client/replica/scene.hpp"
#include "client/ui/layout.hpp"
#include "shared/sim/arena.hpp"

namespace seeker {

/// The player's latest shot from the side: its path unrolled, over the ground that it crossed.
class SideView {
public:
    static constexpr std::size_t maxSamples = 160;

    struct Sample {
        /// Measured over the ground, from the launch.
        float distanceM = 0;
        float heightM = 0;
        float groundM = 0;
    };

    /// Call every frame. A finished flight stays until the next shot.
    void follow(const std::optional<SceneProjectile>& shot, const Terrain& terrain);
    void draw(DrawList& list, const Layout& layout, const Arena& arena) const;

    [[nodiscard]] const std::vector<Sample>& path() const { return path_; }
    [[nodiscard]] const SceneProjectile* shotInFlight() const {
        return isFlying_ && shot_ ? &*shot_ : nullptr;
    }

private:
    /// The path, then the ground that lies ahead of it, as far as `spanM`.
    [[nodiscard]] std::vector<Sample> profile(const Terrain& terrain, float spanM) const;

    std::optional<SceneProjectile> shot_;
    /// Of recent shots. When the latest ends, an earlier one that still flies is not taken up halfway.
    std::deque<std::uint64_t> replacedKeys_;
    bool isFlying_ = false;
    float spacingM_ = 0;
    std::vector<Sample> path_;
};

}  // namespace seeker

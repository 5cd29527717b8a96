#pragma once

#include "client/replica/scene.hpp"
#include "shared/pilot/pilot.hpp"

namespace seeker {

/// Puts a bot before the screen. It is handed a scene, the props and nothing else, so it knows only what a
/// player could see, and as late.
class ScenePilot {
public:
    explicit ScenePilot(std::unique_ptr<Pilot> pilot) : pilot_(std::move(pilot)) {}

    /// Call it once a tick. Empty while the scene has no ship of its own.
    [[nodiscard]] std::optional<Input> fly(const Arena& arena, const Scene& scene, const Props& props = {});

private:
    std::unique_ptr<Pilot> pilot_;
    /// The drawn bodies, in the form that a bot reads. It never gets shorter, since a bot remembers slots.
    Frame frame_;
    std::vector<Threat> threats_;
};

}  // namespace seeker

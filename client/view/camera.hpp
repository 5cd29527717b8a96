#pragma once

#include "client/replica/scene.hpp"
#include "client/view/geometry.hpp"

namespace seeker {

/// Ships and turrets are drawn this large, well over their true size, so that their shapes can be read.
inline constexpr float drawnBodyRadiusM = 14;
/// A pickup, a flag or a beacon is drawn this far above its place on the ground.
inline constexpr float shownPropHeightM = 24;

/// Where the world lies in the window. Each view has its own kind, and the HUD asks only through this.
class Camera {
public:
    virtual ~Camera() = default;

    /// Keeps the ship in view. A new life is in view at once.
    virtual void follow(const SceneBody& ship, float seconds) = 0;
    virtual void ride(const SceneProjectile& missile, float seconds) = 0;
    /// Makes the next of those set out from here toward a new subject, rather than cut to it.
    virtual void glideTo(Vec3 subject) = 0;

    [[nodiscard]] virtual Box window() const = 0;
    [[nodiscard]] virtual bool isFromAbove() const = 0;
    /// Above 1 is closer.
    [[nodiscard]] virtual float zoom() const = 0;
    /// What the view is about, and the heading that is up the screen, or into it.
    [[nodiscard]] virtual Vec3 centre() const = 0;
    [[nodiscard]] virtual float headingDeg() const = 0;
    /// It means nothing for what is behind the camera.
    [[nodiscard]] virtual Point toScreen(Vec3 position) const = 0;
    /// Whether or not the ground is in the way.
    [[nodiscard]] virtual bool sees(Vec3 position, float marginM) const = 0;
    /// The scale at which a ship or a missile is drawn there.
    [[nodiscard]] virtual float symbolPixelsPerMetreAt(Vec3 position) const = 0;
    /// What may be in view, and a margin around it.
    [[nodiscard]] virtual SceneRequest area(float marginM) const = 0;

    /// An offset as on a map that is turned with the view, still in metres: ahead is up, and behind is down.
    [[nodiscard]] Point onPlan(Vec3 offset) const {
        const Point north = forwardOf(-headingDeg());
        return north * offset.y + rightOf(north) * offset.x;
    }
    /// Which way an arrow to that place points.
    [[nodiscard]] Point directionTo(Vec3 position) const { return unit(onPlan(position - centre())); }
};

}  // namespace seeker

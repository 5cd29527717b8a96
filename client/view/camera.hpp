#pragma once

#include "client/replica/scene.hpp"
#include "client/view/geometry.hpp"

namespace seeker {

/// Ships and turrets are drawn this large, well over their true size, so that their shapes can be read.
inline constexpr float drawnBodyRadiusM = 14;

/// Where the world lies in the window. Each view has its own kind, and the HUD asks only through this.
class Camera {
public:
    virtual ~Camera() = default;

    /// Keeps the ship in view. A new life is in view at once.
    virtual void follow(const SceneBody& ship, float seconds) = 0;
    /// Makes the next follow() set out from here toward a new subject, rather than cut to it.
    virtual void glideTo(Vec3 subject) = 0;

    [[nodiscard]] virtual Box window() const = 0;
    [[nodiscard]] virtual Point toScreen(Vec3 position) const = 0;
    [[nodiscard]] virtual bool sees(Vec3 position, float marginM) const = 0;
    /// The scale at which a ship or a missile is drawn there.
    [[nodiscard]] virtual float symbolPixelsPerMetreAt(Vec3 position) const = 0;
    /// What is in view, and a margin around it.
    [[nodiscard]] virtual SceneRequest area(float marginM) const = 0;
};

}  // namespace seeker

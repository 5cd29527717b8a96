#pragma once

#include "client/hud/hud_state.hpp"
#include "client/ui/layout.hpp"
#include "client/view/camera.hpp"

namespace seeker {

/// Names, health and height over the bodies in view, the lock, and arrows toward the nearest enemies out of
/// view.
void drawMarkers(DrawList& list, const HudState& state, const Camera& camera);

/// For on top of the HUD: the locked target again, if a panel hides it.
void drawHiddenLock(DrawList& list, const HudState& state, const Camera& camera);

/// From the middle of the window, to where it is drawn; or if it is out of view, as on the radar.
[[nodiscard]] Point screenDirectionTo(const Camera& camera, Vec3 position);

/// The furthest point toward something out of view that no panel hides.
[[nodiscard]] Point pointToward(const Camera& camera, Vec3 position, const Layout& layout);

/// Where the line from the box's centre toward `target` leaves the box.
[[nodiscard]] Point edgePoint(Box box, Point target);

}  // namespace seeker

#pragma once

#include "client/view/painter.hpp"
#include "client/view/top/ground_painter.hpp"

namespace seeker {

/// What lies behind the menu: a ship that flees two missiles over the hills, for ever. It needs a display.
class MenuBackdrop {
public:
    explicit MenuBackdrop(Terrain terrain) : terrain_(std::move(terrain)) {}

    void update(Box window, float seconds, bool showsTitle);
    void draw(sf::RenderTarget& target, Painter& painter);

private:
    [[nodiscard]] Vec3 pathAt(double timeS, float weaveM) const;
    void drawFlier(Sprite shape, float radiusM, Colour colour, double timeS, float weaveM);

    Terrain terrain_;
    GroundPainter ground_{terrain_};
    TopCamera camera_{{1, 1}};
    DrawList list_;
    double timeS_ = 0;
};

}  // namespace seeker

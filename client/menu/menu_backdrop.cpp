#include "client/menu/menu_backdrop.hpp"

#include "client/ui/layout.hpp"

namespace seeker {
namespace {

constexpr double circuitRadiusM = 400;
constexpr double circuitRadPerS = 0.095;
constexpr double weaveRadPerS = 0.7;
constexpr int trailPieces = 40;
constexpr double trailPieceS = 0.08;

void drawTitle(DrawList& list, const Layout& layout) {
    const Box window = layout.window;
    const float shadeEnd = 900 * layout.scale;
    list.quad({Point{0, 0}, {0, window.height}, {shadeEnd, window.height}, {shadeEnd, 0}},
              palette::night.faded(0.96F), palette::clear);
    const Panel panel{list, {0, window.height / 2 - 360 * layout.scale, window.width, 0}, layout.scale};
    panel.label({"SEEKER", {84, 140}, 84, palette::text});
    panel.label({"A dogfight with homing missiles", {90, 205}, 19, palette::own});
}

}  // namespace

Vec3 MenuBackdrop::pathAt(double timeS, float weaveM) const {
    const double radiusM = circuitRadiusM + weaveM * std::sin(timeS * weaveRadPerS);
    return {terrain_.widthM() / 2 + static_cast<float>(radiusM * std::cos(timeS * circuitRadPerS)),
            terrain_.depthM() / 2 + static_cast<float>(radiusM * std::sin(timeS * circuitRadPerS)), 0};
}

void MenuBackdrop::drawFlier(Sprite shape, float radiusM, Colour colour, double timeS, float weaveM) {
    const auto piecesBack = [&](int pieces) {
        return camera_.toScreen(pathAt(timeS - pieces * trailPieceS, weaveM));
    };
    const auto glowAt = [colour](int pieces) {
        return colour.faded(0.6F * (1 - static_cast<float>(pieces) / trailPieces));
    };
    const float scale = camera_.pixelsPerMetre();
    for (int piece = 0; piece < trailPieces; ++piece)
        list_.streak(piecesBack(piece), piecesBack(piece + 1), 3 * scale, glowAt(piece), glowAt(piece + 1));

    const Point at = piecesBack(0);
    const Point step = at - piecesBack(1);
    const Point forward = step / std::hypot(step.x, step.y);
    const Point halfSize = Point{radiusM, radiusM} * scale;
    list_.sprite(shape, at + Point{14, 14} * scale, halfSize, forward, palette::black.faded(0.35F));
    list_.sprite(Sprite::Glow, at - forward * halfSize.x, 1.6F * halfSize.x, colour.faded(0.5F).asLight());
    list_.sprite(shape, at, halfSize, forward, colour);
}

void MenuBackdrop::update(Box window, float seconds, bool showsTitle) {
    timeS_ += seconds;
    camera_.resize({window.width, window.height});
    // The chase stays to the right of the buttons.
    camera_.jumpTo(pathAt(timeS_ - 1, 0) - Vec3{0.2F * window.width / camera_.pixelsPerMetre(), 0, 0});
    list_.clear();
    list_.box(window, palette::night.faded(showsTitle ? 0.2F : 0.5F));
    drawFlier(Sprite::Skimmer, 11, palette::lock, timeS_ - 2.6, -30);
    drawFlier(Sprite::Guided, 11, palette::fire, timeS_ - 1.5, 28);
    drawFlier(Sprite::OwnShip, 19, palette::own, timeS_, 45);
    if (showsTitle) drawTitle(list_, Layout{window});
}

void MenuBackdrop::draw(sf::RenderTarget& target, Painter& painter) {
    ground_.draw(target, camera_);
    painter.draw(target, list_);
}

}  // namespace seeker

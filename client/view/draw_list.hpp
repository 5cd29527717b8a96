#pragma once

#include <SFML/Graphics/Vertex.hpp>
#include <array>
#include <span>
#include <string>
#include <vector>

#include "client/view/sprites.hpp"

namespace seeker {

enum class Align : std::uint8_t { Left, Centre, Right };

struct Label {
    /// UTF-8.
    std::string text;
    /// Level with the middle of the capitals.
    Point at;
    float sizePx = 14;
    Colour colour = palette::text;
    Align align = Align::Left;
    /// Longer text is cut short with an ellipsis.
    float maxWidthPx = 1e9F;
};

/// One layer of a frame, in pixels: a batch of triangles, with text on top. Filling it needs no display.
class DrawList {
public:
    void clear();

    void sprite(Sprite shape, Point centre, Point halfSize, Point forward, Colour tint);
    void sprite(Sprite shape, Point centre, float radius, Colour tint) {
        sprite(shape, centre, {radius, radius}, screenUp, tint);
    }
    /// Corners in order round the edge; the first two take `first`, the others `second`.
    void quad(const std::array<Point, 4>& corners, Colour first, Colour second);
    void box(Box area, Colour colour);
    void roundedBox(Box area, float radius, Colour colour);
    /// A groove, filled from the left to `share`.
    void bar(Box area, float share, Colour colour);
    /// With soft sides, so that it looks smooth at any angle.
    void line(Point from, Point to, float width, Colour colour) { streak(from, to, width, colour, colour); }
    void streak(Point from, Point to, float width, Colour fromColour, Colour toColour);
    /// Clockwise, from a heading.
    void arc(Point centre, float radius, float fromDeg, float spanDeg, float width, Colour colour);
    void label(Label text) { labels_.push_back(std::move(text)); }

    [[nodiscard]] std::span<const sf::Vertex> vertices() const { return {vertices_.data(), vertexCount_}; }
    [[nodiscard]] const std::vector<Label>& labels() const { return labels_; }

private:
    struct Corner {
        Point position;
        sf::Color colour;
        Point texel = atlasCorner(Sprite::Solid) + Point{spriteSidePx, spriteSidePx} / 2.F;
    };

    void add(const std::array<Corner, 4>& corners);

    /// Never shrinks: SFML's vertex constructors are library calls, so vertices are reused.
    std::vector<sf::Vertex> vertices_;
    std::size_t vertexCount_ = 0;
    std::vector<Label> labels_;
};

[[nodiscard]] inline sf::Color toSfml(Colour colour) {
    return {toByte(colour.red), toByte(colour.green), toByte(colour.blue), toByte(colour.alpha)};
}

}  // namespace seeker

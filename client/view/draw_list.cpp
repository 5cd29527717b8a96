#include "client/view/draw_list.hpp"

namespace seeker {

void DrawList::clear() {
    vertexCount_ = 0;
    labels_.clear();
}

void DrawList::add(const std::array<Corner, 4>& corners) {
    if (vertexCount_ + 6 > vertices_.size()) vertices_.resize(2 * vertexCount_ + 6);
    for (const int index : {0, 1, 2, 0, 2, 3}) {
        sf::Vertex& vertex = vertices_[vertexCount_++];
        vertex.position = corners[index].position;
        vertex.color = corners[index].colour;
        vertex.texCoords = corners[index].texel;
    }
}

void DrawList::sprite(Sprite shape, Point centre, Point halfSize, Point forward, Colour tint) {
    constexpr float side = spriteSidePx;
    const Point ahead = forward * halfSize.y;
    const Point right = rightOf(forward) * halfSize.x;
    const Point texel = atlasCorner(shape);
    const sf::Color colour = toSfml(tint);
    add({{{centre + ahead - right, colour, texel},
          {centre + ahead + right, colour, texel + Point{side, 0}},
          {centre - ahead + right, colour, texel + Point{side, side}},
          {centre - ahead - right, colour, texel + Point{0, side}}}});
}

void DrawList::quad(const std::array<Point, 4>& corners, Colour first, Colour second) {
    const sf::Color near = toSfml(first);
    const sf::Color far = toSfml(second);
    add({{{corners[0], near}, {corners[1], near}, {corners[2], far}, {corners[3], far}}});
}

void DrawList::box(Box area, Colour colour) {
    quad(area.corners(), colour, colour);
}

void DrawList::roundedBox(Box area, float radius, Colour colour) {
    constexpr int steps = 4;
    const Box core = area.inset(radius);
    box({area.left, core.top, area.width, core.height}, colour);
    for (int step = 0; step < steps; ++step) {
        const Point a = forwardOf(90.F / steps * static_cast<float>(step)) * radius;
        const Point b = forwardOf(90.F / steps * static_cast<float>(step + 1)) * radius;
        const auto slice = [&](float aY, float bY) {
            quad({{{core.left - a.x, aY},
                   {core.right() + a.x, aY},
                   {core.right() + b.x, bY},
                   {core.left - b.x, bY}}},
                 colour, colour);
        };
        slice(core.top + a.y, core.top + b.y);
        slice(core.bottom() - a.y, core.bottom() - b.y);
    }
}

void DrawList::bar(Box area, float share, Colour colour) {
    box(area, palette::groove);
    area.width *= std::clamp(share, 0.F, 1.F);
    box(area, colour);
}

void DrawList::arc(Point centre, float radius, float fromDeg, float spanDeg, float width, Colour colour) {
    const int steps = static_cast<int>(std::ceil(spanDeg / 10));
    const auto pointAt = [&](int step) {
        return centre +
               forwardOf(fromDeg + spanDeg * static_cast<float>(step) / static_cast<float>(steps)) * radius;
    };
    for (int step = 0; step < steps; ++step) line(pointAt(step), pointAt(step + 1), width, colour);
}

void DrawList::streak(Point from, Point to, float width, Colour fromColour, Colour toColour) {
    const Point side = rightOf(unit(to - from)) * width;
    const Corner start{from, toSfml(fromColour)};
    const Corner end{to, toSfml(toColour)};
    for (const Point edge : {side, -side}) {
        add({{start, end, {to + edge, sf::Color::Transparent}, {from + edge, sf::Color::Transparent}}});
    }
}

}  // namespace seeker

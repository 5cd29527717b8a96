// The window's plane, in pixels: x to the right, y down.
#pragma once

#include <SFML/System/Vector2.hpp>
#include <array>
#include <cmath>
#include <numbers>

namespace seeker {

using Point = sf::Vector2f;

inline const Point screenUp{0, -1};

struct Box {
    float left = 0;
    float top = 0;
    float width = 0;
    float height = 0;

    [[nodiscard]] float right() const { return left + width; }
    [[nodiscard]] float bottom() const { return top + height; }
    [[nodiscard]] Point centre() const { return {left + width / 2, top + height / 2}; }
    /// Clockwise from the top left.
    [[nodiscard]] std::array<Point, 4> corners() const {
        return {{{left, top}, {right(), top}, {right(), bottom()}, {left, bottom()}}};
    }
    [[nodiscard]] Box inset(float by) const { return {left + by, top + by, width - 2 * by, height - 2 * by}; }
    [[nodiscard]] bool overlaps(Box other) const {
        return left < other.right() && other.left < right() && top < other.bottom() && other.top < bottom();
    }
    [[nodiscard]] bool contains(Point point) const {
        return point.x >= left && point.x <= right() && point.y >= top && point.y <= bottom();
    }
};

[[nodiscard]] inline float length(Point vector) {
    return std::sqrt(vector.x * vector.x + vector.y * vector.y);
}

/// Up, for a vector too short to have a direction.
[[nodiscard]] inline Point unit(Point vector) {
    const float size = length(vector);
    return size > 1e-6F ? vector / size : screenUp;
}

[[nodiscard]] inline Point rightOf(Point forward) {
    return {-forward.y, forward.x};
}

[[nodiscard]] constexpr float toRadians(float degrees) {
    return degrees * (std::numbers::pi_v<float> / 180);
}

[[nodiscard]] constexpr float toDegrees(float radians) {
    return radians * (180 / std::numbers::pi_v<float>);
}

[[nodiscard]] inline Point forwardOf(float headingDeg) {
    const float radians = toRadians(headingDeg);
    return {std::sin(radians), -std::cos(radians)};
}

}  // namespace seeker

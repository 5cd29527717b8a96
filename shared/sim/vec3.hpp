#pragma once

#include <cmath>

namespace seeker {

/// Metres, or metres a second: x east, y north, z up.
struct Vec3 {
    float x = 0;
    float y = 0;
    float z = 0;

    friend constexpr bool operator==(Vec3, Vec3) = default;
    friend constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    friend constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
    friend constexpr Vec3 operator*(Vec3 a, float scale) { return {a.x * scale, a.y * scale, a.z * scale}; }
    friend constexpr Vec3 operator/(Vec3 a, float by) { return {a.x / by, a.y / by, a.z / by}; }
};

[[nodiscard]] constexpr float dot(Vec3 a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

[[nodiscard]] constexpr Vec3 cross(Vec3 a, Vec3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

[[nodiscard]] inline float length(Vec3 a) {
    return std::sqrt(dot(a, a));
}

[[nodiscard]] inline float distance(Vec3 a, Vec3 b) {
    return length(a - b);
}

[[nodiscard]] constexpr Vec3 lerp(Vec3 from, Vec3 to, float share) {
    return from + (to - from) * share;
}

[[nodiscard]] inline bool isFinite(Vec3 a) {
    return std::isfinite(a.x) && std::isfinite(a.y) && std::isfinite(a.z);
}

}  // namespace seeker

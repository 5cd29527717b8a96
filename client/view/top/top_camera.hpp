#pragma once

#include "client/view/camera.hpp"

namespace seeker {

/// Looks straight down, north up. Every window shows the same area of ground, so a larger one is only
/// sharper.
class TopCamera final : public Camera {
public:
    explicit TopCamera(Point sizePx) { resize(sizePx); }

    void resize(Point sizePx);
    /// Above 1 is closer.
    void setZoom(float zoom);
    void glideTo(Vec3 subject) override { offsetFromShip_ = centre_ - subject; }
    /// After follow(). The path is traced as `strength` fades from 1 to 0.
    void shake(float strength);
    void jumpTo(Vec3 centre) { centre_ = centre; }
    /// Keeps a little ahead of the ship.
    void follow(const SceneBody& ship, float seconds) override;
    void ride(const SceneProjectile& missile, float seconds) override {
        follow({.position = missile.position, .velocity = missile.velocity * 0.5F}, seconds);
    }

    [[nodiscard]] bool isFromAbove() const override { return true; }
    [[nodiscard]] Vec3 centre() const override { return centre_; }
    [[nodiscard]] float headingDeg() const override { return 0; }
    [[nodiscard]] Box window() const override { return {0, 0, sizePx_.x, sizePx_.y}; }
    [[nodiscard]] float pixelsPerMetre() const { return pixelsPerMetre_; }
    [[nodiscard]] float zoom() const override { return zoom_; }
    /// For ships and missiles, which zoom less than the ground, so that their shapes can still be read.
    [[nodiscard]] float symbolPixelsPerMetre() const { return symbolPixelsPerMetre_; }
    [[nodiscard]] float symbolPixelsPerMetreAt(Vec3 /*position*/) const override {
        return symbolPixelsPerMetre_;
    }
    [[nodiscard]] Point toScreen(Vec3 position) const override {
        return sizePx_ / 2.F + Point{position.x - centre_.x, centre_.y - position.y} * pixelsPerMetre_;
    }
    [[nodiscard]] bool sees(Vec3 position, float marginM) const override {
        return window().inset(-marginM * pixelsPerMetre_).contains(toScreen(position));
    }
    [[nodiscard]] SceneRequest area(float marginM) const override;

private:
    Point sizePx_;
    float zoom_ = 1;
    float pixelsPerMetre_ = 1;
    float symbolPixelsPerMetre_ = 1;
    Vec3 centre_;
    Vec3 offsetFromShip_;
};

/// The zoom that the player has chosen in steps, reached smoothly.
class Zoom {
public:
    /// Positive is closer.
    void step(int steps);
    [[nodiscard]] float advance(float seconds);

private:
    int chosen_ = 0;
    float shown_ = 0;
};

}  // namespace seeker

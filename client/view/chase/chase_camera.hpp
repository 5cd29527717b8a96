#pragma once

#include "client/view/camera.hpp"
#include "client/view/chase/lens.hpp"
#include "shared/sim/terrain.hpp"

namespace seeker {

/// Trails its subject on a boom, which rises to clear the ground between them.
class ChaseCamera final : public Camera {
public:
    /// As far as the view from above reaches at its widest. Only the ground is drawn beyond.
    static constexpr float sightM = 1000;
    static constexpr float leastClearanceM = 2;

    /// The terrain must outlive it. It starts over the middle of the map.
    ChaseCamera(const Terrain& terrain, Box frame);

    void resize(Box frame);
    void setZoom(float zoom) { zoom_ = zoom; }
    void lookBack(bool isLookingBack) { isLookingBack_ = isLookingBack; }
    /// After follow(). The path is traced as `strength` fades from 1 to 0.
    void shake(float strength);

    void follow(const SceneBody& ship, float seconds) override;
    void ride(const SceneProjectile& missile, float seconds) override;
    void glideTo(Vec3 /*subject*/) override { glides_ = true; }

    [[nodiscard]] const Lens& lens() const { return lens_; }
    [[nodiscard]] Box window() const override { return lens_.frame(); }
    [[nodiscard]] bool isFromAbove() const override { return false; }
    [[nodiscard]] float zoom() const override { return zoom_; }
    [[nodiscard]] Vec3 centre() const override { return pivot_; }
    [[nodiscard]] float headingDeg() const override { return headingDeg_; }
    [[nodiscard]] Point toScreen(Vec3 position) const override { return lens_.toScreen(position); }
    [[nodiscard]] bool sees(Vec3 position, float marginM) const override {
        return lens_.seesBall(position, marginM) && area(marginM).contains(position);
    }
    [[nodiscard]] float symbolPixelsPerMetreAt(Vec3 position) const override;
    [[nodiscard]] SceneRequest area(float marginM) const override {
        return {.centre = pivot_, .halfWidthM = sightM + marginM, .halfDepthM = sightM + marginM};
    }

private:
    struct Subject {
        std::uint64_t key = 0;
        Vec3 position;
        float headingDeg = 0;
        float boomM = 0;
    };

    void pursue(const Subject& subject, float seconds);
    void placeEye(float keptShare);
    /// The least elevation at which the boom clears the ground along a heading, by a margin at its end.
    [[nodiscard]] float clearingDeg(float headingDeg, float marginM) const;

    const Terrain& terrain_;
    float zoom_ = 1;
    bool isLookingBack_ = false;
    bool glides_ = false;
    Subject subject_;
    /// How far the camera is behind its subject's turn, climb, and a change of subject.
    float turnLagDeg_ = 0;
    float climbLagM_ = 0;
    Vec3 glideOffset_;
    Vec3 pivot_;
    float boomM_ = 0;
    float headingDeg_ = 0;
    float elevationDeg_ = 0;
    float pitchDeg_ = 0;
    Lens lens_;
};

}  // namespace seeker

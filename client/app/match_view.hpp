#pragma once

#include "client/hud/hud.hpp"
#include "client/settings/preferences.hpp"
#include "client/view/chase/chase_world.hpp"
#include "client/view/top/world_view.hpp"

namespace seeker {

/// Turns the scenes of one map into all the draw lists of a frame. It needs no display.
class MatchView {
public:
    struct Options {
        Box window;
        View view = View::Top;
        Detail detail = Detail::Normal;
        /// Without them there is no picture from behind a shot.
        bool hasShaders = false;
        float zoom = 1;
        bool isLookingBack = false;
    };

    /// From the bottom up. They hold until the next configure() or build().
    struct Layers {
        /// One of these two is null.
        const Picture* chase = nullptr;
        const DrawList* world = nullptr;
        const DrawList* markers = nullptr;
        /// Null unless a shot has flown lately.
        const Picture* ride = nullptr;
        const DrawList* hud = nullptr;
        const DrawList* overHud = nullptr;
    };

    /// The arena must outlive the view.
    MatchView(const Arena& arena, const Options& options);

    void configure(const Options& options);
    /// What the next scene must hold.
    [[nodiscard]] SceneRequest request() const;
    /// `seconds` have passed since the frame before.
    [[nodiscard]] Layers build(HudState state, float seconds);
    /// For when the next scene does not follow from the last.
    void cut();
    /// After build(): where the server has them at this moment.
    void addGhosts(std::span<const Body> ships, std::span<const Vec3> projectiles);

    [[nodiscard]] View view() const { return options_.view; }
    [[nodiscard]] Camera& camera();
    [[nodiscard]] const TopCamera& topCamera() const { return topCamera_; }
    [[nodiscard]] Hud& hud() { return hud_; }

private:
    [[nodiscard]] SceneRequest area(float marginM) const;
    [[nodiscard]] const Picture* buildRide(const HudState& state, float seconds);

    const Terrain& terrain_;
    Options options_;
    Spectacle spectacle_;
    Attitudes attitudes_;
    TopCamera topCamera_{{1, 1}};
    WorldView top_{terrain_, spectacle_, topCamera_};
    ChaseCamera chaseCamera_{terrain_, options_.window};
    /// Made anew for another level of detail.
    std::unique_ptr<ChaseWorld> chase_;
    ChaseCamera rideCamera_{terrain_, {}};
    ChaseWorld ride_;
    /// The picture stays a moment, to show the hit.
    float rideLeftS_ = 0;
    DrawList markers_;
    Hud hud_;
    DrawList overHud_;
};

}  // namespace seeker

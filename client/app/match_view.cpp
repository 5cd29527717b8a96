#include "client/app/match_view.hpp"

#include "client/hud/markers.hpp"
#include "client/hud/prop_markers.hpp"
#include "client/hud/threats.hpp"

namespace seeker {
namespace {

/// Trails and fire are kept up this far round the shot.
constexpr float rideReachM = 200;
constexpr float rideLingerS = 1.2F;

}  // namespace

MatchView::MatchView(const Arena& arena, const Options& options)
    : terrain_(arena.terrain),
      options_(options),
      spectacle_(arena),
      ride_(terrain_, rideCamera_, chunkPlans.front()) {
    topCamera_.jumpTo({terrain_.widthM() / 2, terrain_.depthM() / 2, 0});
    configure(options);
}

void MatchView::configure(const Options& options) {
    if (!chase_ || options.detail != options_.detail)
        chase_ = std::make_unique<ChaseWorld>(terrain_, chaseCamera_,
                                              chunkPlans.at(static_cast<std::size_t>(options.detail)));
    options_ = options;
    topCamera_.resize({options.window.width, options.window.height});
    topCamera_.setZoom(options.zoom);
    chaseCamera_.resize(options.window);
    chaseCamera_.setZoom(options.zoom);
    chaseCamera_.lookBack(options.isLookingBack);
}

Camera& MatchView::camera() {
    return view() == View::Top ? static_cast<Camera&>(topCamera_) : chaseCamera_;
}

SceneRequest MatchView::area(float marginM) const {
    return view() == View::Top ? topCamera_.area(marginM) : chaseCamera_.area(0);
}

SceneRequest MatchView::request() const {
    // It covers what is drawn beyond the window, and how far the camera may move in a frame.
    constexpr float marginM = 100;
    return area(marginM);
}

MatchView::Layers MatchView::build(HudState state, float seconds) {
    state.overlays.ride = rideLeftS_ > 0;
    // Both follow, so that a change of view needs no time to settle.
    if (state.scene.ownShip) {
        topCamera_.follow(*state.scene.ownShip, seconds);
        topCamera_.shake(hud_.hurt());
        chaseCamera_.follow(*state.scene.ownShip, seconds);
        chaseCamera_.shake(hud_.hurt());
    }
    const SceneRequest ridden{rideCamera_.centre(), rideReachM, rideReachM};
    spectacle_.advance(state.scene, area(WorldView::marginM), seconds,
                       state.overlays.ride ? std::optional{ridden} : std::nullopt);
    attitudes_.advance(state.scene, spectacle_.cast(), seconds);
    markers_.clear();
    drawProps(markers_, state, camera());
    drawMarkers(markers_, state, camera());
    drawThreatPointers(markers_, state, camera());
    overHud_.clear();
    drawHiddenLock(overHud_, state, camera());

    Layers layers{.markers = &markers_, .hud = &hud_.build(state, camera(), seconds), .overHud = &overHud_};
    if (view() == View::Top) {
        layers.world = &top_.build(state.scene);
    } else {
        layers.chase = &chase_->build({state.scene, *state.props, spectacle_, attitudes_}, seconds);
    }
    layers.ride = buildRide(state, seconds);
    return layers;
}

const Picture* MatchView::buildRide(const HudState& state, float seconds) {
    // A spectator's shot is in the main picture already.
    if (!options_.hasShaders || options_.detail == Detail::Low || state.follower != nullptr) return nullptr;
    const Layout layout{options_.window, state.overlays};
    rideCamera_.resize(layout.ride());
    rideLeftS_ -= seconds;
    if (const SceneProjectile* shot = hud_.shotInFlight()) {
        rideCamera_.ride(*shot, seconds);
        rideLeftS_ = rideLingerS;
    }
    if (rideLeftS_ <= 0) return nullptr;
    const auto corners = layout.ride().corners();
    for (std::size_t side = 0; side < corners.size(); ++side)
        overHud_.line(corners.at(side), corners.at((side + 1) % corners.size()), 3 * layout.scale,
                      palette::night);
    return &ride_.build({state.scene, *state.props, spectacle_, attitudes_}, seconds);
}

void MatchView::cut() {
    spectacle_.cut();
    attitudes_ = {};
    rideLeftS_ = 0;
}

void MatchView::addGhosts(std::span<const Body> ships, std::span<const Vec3> projectiles) {
    if (view() == View::Top) return top_.addGhosts(ships, projectiles);
    chase_->addGhosts(ships, projectiles);
}

}  // namespace seeker

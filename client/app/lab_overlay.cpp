#include "client/app/lab_overlay.hpp"

#include "client/hud/net_graph.hpp"
#include "client/view/top/world_view.hpp"
#include "server/host/local_server.hpp"

namespace seeker {
namespace {

constexpr float truthMarginM = 40;
constexpr float outlineWidthM = 1;
constexpr float projectileOutlineM = 4;

void drawOutline(DrawList& list, Point centre, std::span<const Point> corners, Point forward, float width) {
    const auto place = [&](Point corner) {
        return centre + rightOf(forward) * corner.x + forward * corner.y;
    };
    for (std::size_t index = 0; index < corners.size(); ++index)
        list.line(place(corners[index]), place(corners[(index + 1) % corners.size()]), width, palette::white);
}

}  // namespace

void LabOverlay::handle(const Event& event) {
    if (event.type != Event::KeyPressed) return;
    if (event.key == Key::F3) showsGraph_ = !showsGraph_;
    if (event.key == Key::F4) showsPanel_ = !showsPanel_;
}

void LabOverlay::update(const FrameInfo& frame, const NetStats& stats) {
    const Layout layout{frame.window};
    history_.record(frame.now, stats);
    if (showsGraph_) showNetGraph(history_, stats.scheme, layout);
    if (showsPanel_) panel_.show(stats.scheme, layout);
}

void LabOverlay::drawTruth(DrawList& list, const TopCamera& camera) const {
    if (ownServer_ == nullptr || !panel_.wantsTruth()) return;
    const SceneRequest view = camera.area(truthMarginM);
    const Truth truth = ownServer_->watch({view.centre, view.halfWidthM, view.halfDepthM});
    const float scale = camera.pixelsPerMetre();
    const std::array<Point, 4> dart{{{0, 1}, {0.8F, -0.8F}, {0, -0.4F}, {-0.8F, -0.8F}}};
    const std::array<Point, 4> diamond{{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}};
    for (const Body& ship : truth.ships) {
        drawOutline(list, camera.toScreen(ship.position()), dart,
                    forwardOf(degFromAngle(ship.heading)) * drawnBodyRadiusM * scale, outlineWidthM * scale);
    }
    for (const Vec3 position : truth.projectiles) {
        drawOutline(list, camera.toScreen(position), diamond, screenUp * projectileOutlineM * scale,
                    outlineWidthM * scale);
    }
}

}  // namespace seeker

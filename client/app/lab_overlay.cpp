#include "client/app/lab_overlay.hpp"

#include "client/hud/net_graph.hpp"
#include "client/ui/gui.hpp"
#include "server/host/local_server.hpp"

namespace seeker {

bool LabOverlay::handle(const Event& event) {
    if (event.type == Event::KeyPressed && event.key == Key::F3) showsGraph_ = !showsGraph_;
    if (event.type == Event::KeyPressed && event.key == Key::F4) showsPanel_ = !showsPanel_;
    return showsPanel_ && isPointerOnPanel() &&
           (event.type == Event::MouseButtonPressed || event.type == Event::WheelScrolled);
}

void LabOverlay::update(const FrameInfo& frame, const NetStats& stats) {
    const Layout layout{frame.window};
    history_.record(frame.now, stats);
    if (showsGraph_) showNetGraph(history_, stats.scheme, layout);
    if (showsPanel_) panel_.show(stats.scheme, layout);
}

Truth LabOverlay::truthWithin(const SceneRequest& area) const {
    if (ownServer_ == nullptr || !panel_.wantsTruth()) return {};
    return ownServer_->watch({area.centre, area.halfWidthM, area.halfDepthM});
}

}  // namespace seeker

#pragma once

#include "client/app/screen.hpp"
#include "client/hud/lab_panel.hpp"
#include "client/hud/net_history.hpp"

namespace seeker {

class LocalServer;
struct Truth;

/// What lies over a match to explain its netcode: the net graph on F3, the lab panel on F4, and the ghosts
/// of the truth.
class LabOverlay {
public:
    /// `ownServer` is null on someone else's, and otherwise must outlive the overlay.
    LabOverlay(LabControls controls, LocalServer* ownServer, bool showsGraph)
        : panel_(std::move(controls)), ownServer_(ownServer), showsGraph_(showsGraph) {}

    /// True for a click or a turn of the wheel on the panel, which must not fire or zoom as well.
    [[nodiscard]] bool handle(const Event& event);
    /// Call it on every frame of play, so that the graph has a past when it is opened.
    void update(const FrameInfo& frame, const NetStats& stats);
    void applyTo(SceneRequest& request) const { panel_.applyTo(request); }
    [[nodiscard]] const Techniques& techniques() const { return panel_.techniques(); }
    /// Empty unless the panel asks for it.
    [[nodiscard]] Truth truthWithin(const SceneRequest& area) const;
    [[nodiscard]] bool showsGraph() const { return showsGraph_; }
    [[nodiscard]] bool showsPanel() const { return showsPanel_; }

private:
    NetHistory history_;
    LabPanel panel_;
    LocalServer* ownServer_;
    bool showsGraph_;
    bool showsPanel_ = false;
};

}  // namespace seeker

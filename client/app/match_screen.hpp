#pragma once

#include "client/app/controls.hpp"
#include "client/app/lab_overlay.hpp"
#include "client/app/screen.hpp"
#include "client/app/summary.hpp"
#include "client/session/net_log.hpp"
#include "client/session/session.hpp"

namespace seeker {

/// A session from connecting to its end: progress at first, then the match.
class MatchScreen final : public Screen {
public:
    /// The session, the lab and the log, which may be null, must outlive the screen. `serverAddress` is shown
    /// while connecting.
    MatchScreen(Session& session, LabOverlay& lab, NetLog* netLog, std::string serverAddress,
                bool hasAutopilot);
    ~MatchScreen() override;

    void handle(const sf::Event& event) override;
    [[nodiscard]] bool update(const FrameInfo& frame) override;
    void draw(sf::RenderTarget& target, Painter& painter) override;

    [[nodiscard]] const Summary& summary() const { return summary_; }

private:
    /// All that lasts for one map.
    struct Stage;

    void steer(float seconds);
    void showMatch(const FrameInfo& frame);
    void showProgress(Box window);

    Session& session_;
    LabOverlay& lab_;
    NetLog* netLog_;
    std::string serverAddress_;
    bool hasAutopilot_;
    Controls controls_{defaultBindings()};
    std::vector<KeyHint> keyHints_ = controls_.hints();
    Input input_;
    bool wantsToLeave_ = false;
    Summary summary_;
    std::unique_ptr<Stage> stage_;
    DrawList progress_;
};

}  // namespace seeker

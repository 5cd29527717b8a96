#pragma once

#include "client/app/lab_overlay.hpp"
#include "client/app/screen.hpp"
#include "client/app/summary.hpp"
#include "client/audio/sound.hpp"
#include "client/hud/chat.hpp"
#include "client/hud/hud_state.hpp"
#include "client/input/controls.hpp"
#include "client/session/net_log.hpp"
#include "client/session/session.hpp"
#include "client/settings/preferences.hpp"
#include "client/view/chase/chase_painter.hpp"
#include "client/view/top/top_camera.hpp"

namespace seeker {

/// A session from connecting to its end: progress at first, then the match.
class MatchScreen final : public Screen {
public:
    /// The session, the lab, the preferences and the log, which may be null, must outlive the screen.
    /// `serverAddress` is shown while connecting.
    MatchScreen(Session& session, LabOverlay& lab, NetLog* netLog, std::string serverAddress,
                bool hasAutopilot, const Preferences& preferences);
    ~MatchScreen() override;

    void handle(const Event& event) override;
    void repeat(Key key) override { chat_.repeat(key); }
    [[nodiscard]] bool update(const FrameInfo& frame) override;
    void draw(sf::RenderTarget& target, Painter& painter) override;

    /// Whether Esc has been pressed, outside the chat, since the last call.
    [[nodiscard]] bool takeMenuRequest() { return std::exchange(wantsMenu_, false); }
    /// The same for the host's panel or the vote, and what the lobby calls that.
    [[nodiscard]] bool takePanelRequest() { return std::exchange(wantsPanel_, false); }
    [[nodiscard]] std::optional<View> takeViewRequest() { return std::exchange(wantedView_, {}); }
    void setPanelTitle(std::string title) { panelTitle_ = std::move(title); }
    [[nodiscard]] const Summary& summary() const { return summary_; }

private:
    /// All that lasts for one map.
    struct Stage;

    /// True if the event was a click on one of them.
    bool pressLobbyButton(const Event& event);
    void readMatchControls();
    void steer(float seconds);
    [[nodiscard]] View chooseView();
    void followForSpectator(const Scene& scene, float seconds);
    void readViewControls(const FrameInfo& frame);
    void hearChat(float seconds);
    void showMatch(const FrameInfo& frame);
    void reportKills(HudState state);
    void reportFeats(const HudState& state);
    void logPlace(const HudState& state);
    [[nodiscard]] std::vector<KeyHint> keyHints(bool isSpectator) const;
    [[nodiscard]] std::optional<double> secondsLeft() const;
    void showInterruption(const FrameInfo& frame);
    void showProgress(Box window);

    Session& session_;
    LabOverlay& lab_;
    NetLog* netLog_;
    std::string serverAddress_;
    bool hasAutopilot_;
    const Preferences& preferences_;
    Controls controls_{preferences_.bindings, &preferences_.keyCaps};
    Input input_;
    Zoom zoom_;
    ChasePainter chasePainter_;
    std::optional<View> wantedView_;
    bool hasToldOfShaders_ = false;
    Chat chat_;
    Sound sound_;
    bool wantsMenu_ = false;
    bool wantsPanel_ = false;
    std::string panelTitle_;
    Summary summary_;
    std::unique_ptr<Stage> stage_;
    DrawList progress_;
    DrawList notice_;
    bool wasInterrupted_ = false;
};

}  // namespace seeker

#pragma once

#include "client/app/lab_overlay.hpp"
#include "client/app/match_display.hpp"
#include "client/app/screen.hpp"
#include "client/app/summary.hpp"
#include "client/input/lock_chooser.hpp"
#include "client/session/net_log.hpp"
#include "client/session/session.hpp"
#include "client/view/kill_cam.hpp"

namespace seeker {

/// A session from connecting to its end: progress at first, then the match.
class MatchScreen final : public Screen {
public:
    struct Options {
        /// Null makes the screen blind: nothing on it tells of the link, and the player can only fly.
        LabOverlay* lab = nullptr;
        /// May be null.
        NetLog* netLog = nullptr;
        /// Shown while connecting.
        std::string serverAddress;
        bool hasAutopilot = false;
    };

    /// The session, the preferences and what the options point to must outlive the screen.
    MatchScreen(Session& session, const Preferences& preferences, Options options);

    void handle(const Event& event) override;
    void repeat(Key key) override { display_.chat().repeat(key); }
    [[nodiscard]] bool update(const FrameInfo& frame) override;
    void draw(sf::RenderTarget& target, Painter& painter) override;

    /// Whether Esc has been pressed, outside the chat, since the last call.
    [[nodiscard]] bool takeMenuRequest() { return std::exchange(wantsMenu_, false); }
    /// The same for the host's panel or the vote, and what the lobby calls that.
    [[nodiscard]] bool takePanelRequest() { return std::exchange(wantsPanel_, false); }
    [[nodiscard]] std::optional<View> takeViewRequest() { return display_.takeViewRequest(); }
    void setPanelTitle(std::string title) { panelTitle_ = std::move(title); }
    /// For the clock to show, in place of the match's own time.
    void setTimeLeft(Time left) { timeLeft_ = left; }
    /// The one that was last drawn.
    [[nodiscard]] View view() const { return view_; }
    [[nodiscard]] const Summary& summary() const { return summary_; }

private:
    /// What a pilot has for one map.
    struct Sortie {
        KillCam killCam;
        LockChooser lock;
        Slot ownSlot = noSlot;
        float downForS = 0;
        /// A spectator's, on what to follow.
        std::optional<Point> click;
        bool wasReplaying = false;
        /// As last logged.
        std::string place;
    };

    [[nodiscard]] bool isBlind() const { return lab_ == nullptr; }
    /// True if the event was a click on one of them.
    bool pressLobbyButton(const Event& event);
    void readMatchControls();
    void steer(float seconds);
    void hearChat();
    void showMatch(const FrameInfo& frame);
    /// Returns the scene to show.
    [[nodiscard]] const Scene& directCamera(const Scene& live, float seconds);
    [[nodiscard]] HudState hudStateFor(const Scene& scene, bool isSpectator, std::span<const KeyHint> hints);
    void reportNews(const Scene& live, const HudState& state);
    void logPlace(const HudState& state);
    [[nodiscard]] std::vector<KeyHint> keyHints(bool isSpectator) const;
    [[nodiscard]] std::optional<double> secondsLeft() const;
    void showInterruption(const FrameInfo& frame);
    void showProgress(Box window);

    Session& session_;
    LabOverlay* lab_;
    NetLog* netLog_;
    std::string serverAddress_;
    bool hasAutopilot_;
    const Preferences& preferences_;
    Controls controls_{preferences_.bindings, &preferences_.keyCaps};
    Input input_;
    MatchDisplay display_{preferences_, controls_};
    bool wantsMenu_ = false;
    bool wantsPanel_ = false;
    std::string panelTitle_;
    std::optional<Time> timeLeft_;
    View view_ = preferences_.view;
    Summary summary_;
    /// Set while the display has a map open.
    std::unique_ptr<Sortie> sortie_;
    DrawList progress_;
    DrawList notice_;
    bool wasInterrupted_ = false;
};

}  // namespace seeker

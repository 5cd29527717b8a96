#pragma once

#include "client/app/match_display.hpp"
#include "client/app/screen.hpp"
#include "client/app/summary.hpp"
#include "client/hud/timeline.hpp"

namespace seeker {

/// A recording, seen as a spectator sees a match, with a timeline.
class WatchScreen final : public Screen {
public:
    /// The recording must have ticks. The preferences must outlive the screen.
    WatchScreen(std::shared_ptr<const Recording> recording, double fromSecond,
                const Preferences& preferences);

    void handle(const Event& event) override;
    void repeat(Key key) override;
    [[nodiscard]] bool update(const FrameInfo& frame) override;
    void draw(sf::RenderTarget& target, Painter& painter) override;

    /// While it is held, the recording waits.
    void hold(bool isHeld) { isHeld_ = isHeld; }
    [[nodiscard]] bool takeMenuRequest() { return std::exchange(wantsMenu_, false); }
    [[nodiscard]] std::optional<View> takeViewRequest() { return display_.takeViewRequest(); }
    [[nodiscard]] const Summary& summary() const { return summary_; }
    [[nodiscard]] const Recording& recording() const { return *recording_; }

private:
    /// These three return whether it was one of the recording's controls.
    bool pressKey(Key key);
    bool handlePad(const Event& event);
    bool handleMouse(const Event& event);
    void press(TimelineButton button);
    void seekBy(double seconds);
    void seekToMark(int direction);
    void logPlace() const;

    void takePassage(const Playback::Passage& passage, const HudState& state);
    void restoreChat();
    void drawOverlay(float seconds);
    [[nodiscard]] std::vector<KeyHint> keyHints() const;

    std::shared_ptr<const Recording> recording_;
    Playback playback_{*recording_};
    Controls controls_;
    MatchDisplay display_;
    Summary summary_;
    DrawList overlay_;
    /// However many events ask for one, a frame seeks once.
    std::optional<double> wantedSecond_;
    std::optional<Point> click_;
    bool isDragging_ = false;
    bool isHeld_ = false;
    /// Only the world is drawn, for a picture to keep.
    bool isBare_ = false;
    bool wantsMenu_ = false;
    bool hasUsedControl_ = true;
    float shownForS_ = 0;
};

}  // namespace seeker

#pragma once

#include "client/app/match_view.hpp"
#include "client/audio/sound.hpp"
#include "client/hud/chat.hpp"
#include "client/input/controls.hpp"
#include "client/replica/board.hpp"
#include "client/ui/frame_info.hpp"
#include "client/view/chase/chase_painter.hpp"
#include "client/view/painter.hpp"

namespace seeker {

/// What is seen and heard of a match, be it live or recorded, and the controls of the view.
class MatchDisplay {
public:
    /// Both must outlive it.
    MatchDisplay(const Preferences& preferences, Controls& controls);
    ~MatchDisplay();

    /// All but hear(), chat(), rest() and takeViewRequest() need a map to be open.
    void open(std::shared_ptr<const Arena> arena, Box window);
    void close();
    /// Null while none is open.
    [[nodiscard]] const Arena* arena() const;

    /// Call it on each frame, before the scene is asked for.
    void readControls(const FrameInfo& frame);
    [[nodiscard]] std::optional<View> takeViewRequest() { return std::exchange(wantedView_, {}); }
    /// Moves the camera of one who has no ship. `input` flies it freely.
    void spectate(const Scene& scene, const Input& input, float seconds);

    void hear(const ChatLine& line);
    void report(const PostedKill& posted, HudState state);
    void report(const Feat& feat, const HudState& state);
    /// Forgets all that is still fading, since the next scene is of another moment.
    void cut();
    /// Builds the frame. `matchSeconds` have passed in the match since the one before.
    void show(const HudState& state, float matchSeconds);
    /// One of these two for each frame.
    void playSounds(const Scene& scene, float seconds);
    void rest() { sound_.rest(); }

    [[nodiscard]] bool hasFrame() const;
    /// The second goes over the first.
    void drawWorld(sf::RenderTarget& target, Painter& painter);
    void drawHud(sf::RenderTarget& target, Painter& painter);

    [[nodiscard]] MatchView& view();
    [[nodiscard]] Follower& follower();
    /// Of the last frame.
    [[nodiscard]] Layout layout() const;
    [[nodiscard]] Chat& chat() { return chat_; }

private:
    /// All that lasts for one map.
    struct Stage;

    [[nodiscard]] View chooseView();

    const Preferences& preferences_;
    Controls& controls_;
    Zoom zoom_;
    ChasePainter chasePainter_;
    std::optional<View> wantedView_;
    Chat chat_;
    Sound sound_;
    std::unique_ptr<Stage> stage_;
};

}  // namespace seeker

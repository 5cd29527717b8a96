#pragma once

#include <deque>

#include "client/ui/hud_state.hpp"
#include "client/ui/side_view.hpp"
#include "client/view/camera.hpp"

namespace seeker {

/// The panels and notices over a match.
class Hud {
public:
    /// Announces a kill for a few seconds.
    void report(const Kill& kill, const HudState& state);
    /// `seconds` have passed since the frame before.
    [[nodiscard]] const DrawList& build(const HudState& state, Box window, float seconds);

private:
    struct Notice {
        std::string text;
        Colour colour;
        float secondsLeft = 0;
    };

    void advance(const HudState& state, float seconds);
    void drawWeapons(const HudState& state, const Layout& layout);
    void drawNotices(const HudState& state, const Layout& layout);

    DrawList list_;
    SideView sideView_;
    std::deque<Notice> notices_;
    std::uint8_t health_ = 0;
    /// 1 when the ship is hit, fading to 0.
    float hurt_ = 0;
    /// The length of the reload under way, which is that of the weapon fired and not the one chosen.
    std::uint16_t longestReloadTicks_ = 0;
};

}  // namespace seeker

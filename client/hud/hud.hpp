#pragma once

#include "client/hud/hud_state.hpp"
#include "client/hud/kill_feed.hpp"
#include "client/hud/objective.hpp"
#include "client/hud/side_view.hpp"

namespace seeker {

/// The panels and notices over a match.
class Hud {
public:
    /// These two announce it for a few seconds.
    void report(const Kill& kill, const HudState& state);
    void report(Tidings tidings);
    /// Of the scoreboard, while it shows.
    void turnPages(int pages) { page_ += pages; }
    /// `seconds` have passed since the frame before.
    [[nodiscard]] const DrawList& build(const HudState& state, const Camera& camera, float seconds);

    /// 1 when the ship is hit hard, fading to 0.
    [[nodiscard]] float hurt() const { return hurt_; }

    /// The shot that the side view shows, while it flies.
    [[nodiscard]] const SceneProjectile* shotInFlight() const { return sideView_.shotInFlight(); }

private:
    /// Where the player's shot struck someone.
    struct Hit {
        Vec3 position;
        float secondsLeft = 0;
    };

    void advance(const HudState& state, float seconds);
    void drawWeapons(const HudState& state, const Layout& layout);
    void drawHit(const Camera& camera, const Layout& layout);
    void drawNotice(const HudState& state, const Camera& camera, const Layout& layout);

    DrawList list_;
    SideView sideView_;
    KillFeed killFeed_;
    int page_ = 0;
    Hit hit_;
    /// Who last shot the player down, and whom the player last shot down.
    std::string lastDeath_;
    std::string lastKill_;
    float lastKillSecondsLeft_ = 0;
    Tidings tidings_;
    float tidingsSecondsLeft_ = 0;
    /// Kept, since a winner who leaves drops off the roster.
    std::string winnerName_;
    std::uint8_t health_ = 0;
    float hurt_ = 0;
    /// The length of the reload under way, which is that of the weapon fired and not the one chosen.
    std::uint16_t longestReloadTicks_ = 0;
};

}  // namespace seeker

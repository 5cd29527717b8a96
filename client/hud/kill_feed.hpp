#pragma once

#include <deque>

#include "client/hud/hud_state.hpp"
#include "client/ui/layout.hpp"

namespace seeker {

/// The last few kills: who, with what, and whom.
class KillFeed {
public:
    void add(const Kill& kill, const HudState& state);
    void advance(float seconds);
    void draw(DrawList& list, const Layout& layout) const;

private:
    struct Word {
        std::string text;
        Colour colour;
    };
    struct Entry {
        Word killer;
        Word weapon;
        Word victim;
        Sprite shape = Sprite::Bolt;
        float secondsLeft = 0;
    };

    std::deque<Entry> entries_;
};

}  // namespace seeker

#pragma once

#include "client/media/event.hpp"
#include "client/ui/frame_info.hpp"
#include "client/view/painter.hpp"

namespace seeker {

/// What fills the window for a while: a match, or the whole game.
class Screen {
public:
    virtual ~Screen() = default;

    /// Sees each event first. True keeps it from the panels and from handle().
    [[nodiscard]] virtual bool intercept(const Event& /*event*/) { return false; }
    /// When a panel takes the keyboard, LostFocus comes, and then no key presses but the function keys'.
    virtual void handle(const Event& event) = 0;
    /// A held key has repeated. The text that it types, if any, comes to handle().
    virtual void repeat(Key /*key*/) {}
    /// False once the screen is over. It may call ImGui, whose panels are drawn on top.
    [[nodiscard]] virtual bool update(const FrameInfo& frame) = 0;
    /// Shows the last update. It may be called more than once.
    virtual void draw(sf::RenderTarget& target, Painter& painter) = 0;
};

}  // namespace seeker

#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "client/media/event.hpp"

namespace seeker {

/// Sorts out the window's events that are no fresh act of the player's.
///
/// SFML can drop key repeats itself, but it takes any press that closely follows a release for one, text and
/// all, and so loses the second of two like letters from a password manager or an on-screen keyboard.
class EventFilter {
public:
    enum class Verdict : std::uint8_t { Fresh, Repeat, Ignored };

    [[nodiscard]] Verdict judge(const Event& event);
    /// For when releases may have gone to another window.
    void forgetReleasedKeys(const std::function<bool(Key)>& isDown);

private:
    std::vector<Key> heldKeys_;
    /// True at first, since without a window manager no word of the focus ever comes.
    bool hasFocus_ = true;
};

[[nodiscard]] inline bool isEscape(const Event& event) {
    return event.type == Event::KeyPressed && event.key == Key::Escape;
}

}  // namespace seeker

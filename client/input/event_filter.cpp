#include "client/input/event_filter.hpp"

#include <algorithm>

namespace seeker {

EventFilter::Verdict EventFilter::judge(const sf::Event& event) {
    if (event.type == sf::Event::LostFocus) hasFocus_ = false;
    if (event.type == sf::Event::GainedFocus) hasFocus_ = true;
    // Unlike keys, a gamepad reports to every window.
    const bool isFromPad =
        event.type == sf::Event::JoystickButtonPressed || event.type == sf::Event::JoystickMoved;
    if (isFromPad && !hasFocus_) return Verdict::Ignored;

    if (event.type == sf::Event::KeyReleased) std::erase(heldKeys_, event.key.code);
    if (event.type != sf::Event::KeyPressed) return Verdict::Fresh;
    if (std::ranges::find(heldKeys_, event.key.code) != heldKeys_.end()) return Verdict::Repeat;
    heldKeys_.push_back(event.key.code);
    return Verdict::Fresh;
}

void EventFilter::forgetReleasedKeys(const std::function<bool(sf::Keyboard::Key)>& isDown) {
    std::erase_if(heldKeys_, std::not_fn(isDown));
}

}  // namespace seeker

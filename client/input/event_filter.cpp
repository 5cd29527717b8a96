#include "client/input/event_filter.hpp"

#include <algorithm>

namespace seeker {

EventFilter::Verdict EventFilter::judge(const Event& event) {
    if (event.type == Event::LostFocus) hasFocus_ = false;
    if (event.type == Event::GainedFocus) hasFocus_ = true;
    // Unlike keys, a gamepad reports to every window.
    const bool isFromPad = event.type == Event::PadButtonPressed || event.type == Event::PadMoved;
    if (isFromPad && !hasFocus_) return Verdict::Ignored;

    if (event.type == Event::KeyReleased) std::erase(heldKeys_, event.key);
    if (event.type != Event::KeyPressed) return Verdict::Fresh;
    if (std::ranges::find(heldKeys_, event.key) != heldKeys_.end()) return Verdict::Repeat;
    heldKeys_.push_back(event.key);
    return Verdict::Fresh;
}

void EventFilter::forgetReleasedKeys(const std::function<bool(Key)>& isDown) {
    std::erase_if(heldKeys_, std::not_fn(isDown));
}

}  // namespace seeker

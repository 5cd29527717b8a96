#include "client/input/event_filter.hpp"

#include <gtest/gtest.h>

namespace seeker {
namespace {

using Event = sf::Event;
using Keyboard = sf::Keyboard;
using Verdict = EventFilter::Verdict;

Verdict judgeKey(EventFilter& filter, Event::EventType type, Keyboard::Key key) {
    Event event{.type = type};
    event.key.code = key;
    return filter.judge(event);
}

TEST(EventFilter, AKeyRepeatsUntilItIsReleased) {
    EventFilter filter;
    EXPECT_EQ(judgeKey(filter, Event::KeyPressed, Keyboard::F3), Verdict::Fresh);
    EXPECT_EQ(judgeKey(filter, Event::KeyPressed, Keyboard::F3), Verdict::Repeat);
    EXPECT_EQ(judgeKey(filter, Event::KeyReleased, Keyboard::F3), Verdict::Fresh);
    EXPECT_EQ(judgeKey(filter, Event::KeyPressed, Keyboard::F3), Verdict::Fresh);
}

TEST(EventFilter, OnlyAKeyThatWasReleasedElsewhereIsFreshAgain) {
    EventFilter filter;
    for (const auto key : {Keyboard::W, Keyboard::F11})
        std::ignore = judgeKey(filter, Event::KeyPressed, key);
    filter.forgetReleasedKeys([](Keyboard::Key key) { return key == Keyboard::F11; });
    EXPECT_EQ(judgeKey(filter, Event::KeyPressed, Keyboard::W), Verdict::Fresh);
    EXPECT_EQ(judgeKey(filter, Event::KeyPressed, Keyboard::F11), Verdict::Repeat);
}

TEST(EventFilter, AGamepadDoesNothingWithoutTheFocus) {
    EventFilter filter;
    for (const auto type : {Event::JoystickButtonPressed, Event::JoystickMoved}) {
        EXPECT_EQ(filter.judge({.type = type}), Verdict::Fresh);
        EXPECT_EQ(filter.judge({.type = Event::LostFocus}), Verdict::Fresh);
        EXPECT_EQ(filter.judge({.type = type}), Verdict::Ignored);
        EXPECT_EQ(filter.judge({.type = Event::GainedFocus}), Verdict::Fresh);
    }
}

}  // namespace
}  // namespace seeker

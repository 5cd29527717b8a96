#include "client/input/event_filter.hpp"

#include <gtest/gtest.h>

namespace seeker {
namespace {

using Verdict = EventFilter::Verdict;

Verdict judgeKey(EventFilter& filter, Event::Type type, Key key) {
    return filter.judge({.type = type, .key = key});
}

TEST(EventFilter, AKeyRepeatsUntilItIsReleased) {
    EventFilter filter;
    EXPECT_EQ(judgeKey(filter, Event::KeyPressed, Key::F3), Verdict::Fresh);
    EXPECT_EQ(judgeKey(filter, Event::KeyPressed, Key::F3), Verdict::Repeat);
    EXPECT_EQ(judgeKey(filter, Event::KeyReleased, Key::F3), Verdict::Fresh);
    EXPECT_EQ(judgeKey(filter, Event::KeyPressed, Key::F3), Verdict::Fresh);
}

TEST(EventFilter, OnlyAKeyThatWasReleasedElsewhereIsFreshAgain) {
    EventFilter filter;
    for (const auto key : {Key::W, Key::F11}) std::ignore = judgeKey(filter, Event::KeyPressed, key);
    filter.forgetReleasedKeys([](Key key) { return key == Key::F11; });
    EXPECT_EQ(judgeKey(filter, Event::KeyPressed, Key::W), Verdict::Fresh);
    EXPECT_EQ(judgeKey(filter, Event::KeyPressed, Key::F11), Verdict::Repeat);
}

TEST(EventFilter, AGamepadDoesNothingWithoutTheFocus) {
    EventFilter filter;
    for (const auto type : {Event::PadButtonPressed, Event::PadMoved}) {
        EXPECT_EQ(filter.judge({.type = type}), Verdict::Fresh);
        EXPECT_EQ(filter.judge({.type = Event::LostFocus}), Verdict::Fresh);
        EXPECT_EQ(filter.judge({.type = type}), Verdict::Ignored);
        EXPECT_EQ(filter.judge({.type = Event::GainedFocus}), Verdict::Fresh);
    }
}

}  // namespace
}  // namespace seeker

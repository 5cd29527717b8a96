#include "client/hud/chat.hpp"

#include <gtest/gtest.h>

#include "client/view/text.hpp"
#include "tests/client/view/says.hpp"

namespace seeker {
namespace {

constexpr Box usualWindow{0, 0, 1280, 720};

class Chatting : public testing::Test {
protected:
    std::optional<std::string> press(Key key) {
        return chat_.handle({.type = Event::KeyPressed, .key = key});
    }
    void type(std::u32string_view text) {
        for (const char32_t character : text) {
            EXPECT_FALSE(chat_.handle({.type = Event::TextEntered, .character = character}));
        }
    }
    void open() {
        chat_.open();
        type(U"t");
        press(Key::Unknown);
    }
    [[nodiscard]] DrawList drawn(Box window = usualWindow) const {
        DrawList list;
        chat_.draw(list, Layout{window});
        return list;
    }

    Chat chat_;
};

TEST_F(Chatting, EnterSendsWhatWasTypedButNotTheOpeningKey) {
    open();
    type(U"Grüß\t {} %s é");
    press(Key::Backspace);
    type(U"\b€");
    EXPECT_EQ(press(Key::Enter), "Grüß {} %s €");
    EXPECT_FALSE(chat_.isOpen());
}

TEST_F(Chatting, PastedTextBecomesOneLineWithinTheLimit) {
    open();
    chat_.paste(U"один\r\ntwo\t\x1b!" + std::u32string(300, U'x'));
    EXPECT_EQ(press(Key::Enter), "один two !" + std::string(190, 'x'));
}

TEST_F(Chatting, OnlyBackspaceActsAgainWhileHeld) {
    open();
    type(U"abc");
    for (const auto key : {Key::Backspace, Key::Enter, Key::Backspace}) chat_.repeat(key);
    EXPECT_EQ(press(Key::Enter), "a");
}

TEST_F(Chatting, EscapeDiscardsTheLine) {
    open();
    type(U"oops");
    EXPECT_FALSE(press(Key::Escape));
    EXPECT_FALSE(chat_.isOpen());
    open();
    EXPECT_FALSE(press(Key::Enter));
}

TEST_F(Chatting, TheLimitCountsCharactersAndNotBytes) {
    open();
    type(std::u32string(300, U'Ж'));
    EXPECT_EQ(press(Key::Enter), toUtf8(std::u32string(200, U'Ж')));
}

TEST_F(Chatting, TheLongestLineIsShownWholeWithinItsBox) {
    chat_.add({.name = std::string(32, 'W'), .text = std::string(200, 'W')});
    for (const Box window : {usualWindow, {0, 0, 1920, 1080}}) {
        const DrawList list = drawn(window);
        std::string shown;
        for (const Label& label : list.labels()) {
            shown += label.text;
            EXPECT_TRUE(Layout{window}.chat().contains(
                label.at + Point{widthPx(fromUtf8(label.text), label.sizePx), 0}));
        }
        EXPECT_EQ(std::ranges::count(shown, 'W'), 232);
    }
}

TEST_F(Chatting, LinesFadeAndComeBackWhileTyping) {
    chat_.add({.name = "Zoë", .text = "{} %n"});
    EXPECT_TRUE(says(drawn(), "Zoë: {} %n"));
    chat_.advance(20);
    EXPECT_TRUE(drawn().labels().empty());
    open();
    EXPECT_TRUE(says(drawn(), "Zoë: {} %n"));
}

}  // namespace
}  // namespace seeker

#pragma once

#include <deque>
#include <optional>

#include "client/media/event.hpp"
#include "client/ui/layout.hpp"
#include "shared/protocol/messages.hpp"

namespace seeker {

/// What has been said lately, and the line that the player is typing.
class Chat {
public:
    void add(const ChatLine& line);
    void advance(float seconds);

    void open(bool isForTeam = false);
    [[nodiscard]] bool isForTeam() const { return isForTeam_; }
    [[nodiscard]] bool isOpen() const { return isOpen_; }
    /// While it is open. Enter closes it and gives the line, if there is one; Esc only closes it.
    [[nodiscard]] std::optional<std::string> handle(const Event& event);
    /// A held Backspace goes on erasing.
    void repeat(Key key);
    /// Line breaks and tabs become spaces.
    void paste(std::u32string_view text);

    /// Whether draw() has anything to show.
    [[nodiscard]] bool isShown() const;
    void draw(DrawList& list, const Layout& layout) const;

private:
    struct Entry {
        ChatLine line;
        float ageS = 0;
    };

    void type(char32_t character);
    void drawDraft(const Panel& panel, float scale) const;

    /// The newest first.
    std::deque<Entry> entries_;
    std::u32string draft_;
    bool isOpen_ = false;
    bool isForTeam_ = false;
    /// The key that opened the chat may have a character, which is no part of the line.
    bool isOpeningKeyDown_ = false;
};

}  // namespace seeker

#include "client/hud/chat.hpp"

#include <fmt/core.h>

#include "client/view/text.hpp"

namespace seeker {
namespace {

constexpr std::size_t shownLines = 6;
constexpr float lineHeight = 18;
constexpr float textSize = 13;
constexpr float shownS = 12;
constexpr float draftTop = shownLines * lineHeight + 3;

Colour colourOf(const ChatLine& line) {
    return line.name.empty() ? palette::lock : mix(palette::ofName(line.team, false), palette::text, 0.35F);
}

}  // namespace

void Chat::add(const ChatLine& line) {
    entries_.push_front({line});
    if (entries_.size() > shownLines) entries_.pop_back();
}

void Chat::advance(float seconds) {
    for (Entry& entry : entries_) entry.ageS += seconds;
}

void Chat::open(bool isForTeam) {
    isForTeam_ = isForTeam;
    isOpen_ = isOpeningKeyDown_ = true;
    draft_.clear();
}

std::optional<std::string> Chat::handle(const Event& event) {
    if (event.type == Event::TextEntered && !isOpeningKeyDown_) type(event.character);
    if (event.type == Event::KeyPressed || event.type == Event::KeyReleased) isOpeningKeyDown_ = false;
    if (event.type != Event::KeyPressed) return std::nullopt;
    const Key key = event.key;
    repeat(key);
    if (key == Key::Escape || key == Key::Enter) isOpen_ = false;
    if (key == Key::Enter && !draft_.empty()) return toUtf8(draft_);
    return std::nullopt;
}

void Chat::repeat(Key key) {
    if (key == Key::Backspace && !draft_.empty()) draft_.pop_back();
}

void Chat::paste(std::u32string_view text) {
    for (const char32_t character : text) type(character == U'\n' || character == U'\t' ? U' ' : character);
}

bool Chat::isShown() const {
    return isOpen_ || (!entries_.empty() && entries_.front().ageS < shownS);
}

void Chat::type(char32_t character) {
    const bool isControl = character < U' ' || (character >= 0x7F && character < 0xA0);
    if (!isControl && std::ssize(draft_) < maxChatCharacters) draft_ += character;
}

void Chat::draw(DrawList& list, const Layout& layout) const {
    const Panel panel{list, layout.chat(), layout.scale};
    const float sizePx = textSize * layout.scale;
    std::size_t room = shownLines;
    for (const Entry& entry : entries_) {
        const float opacity = isOpen_ ? 1 : std::min(shownS - entry.ageS, 1.F);
        if (opacity <= 0) break;
        const ChatLine& said = entry.line;
        std::vector<std::string> lines =
            wrapText(said.name.empty()
                         ? said.text
                         : fmt::format("{}{}: {}", said.isForTeam ? "[team] " : "", said.name, said.text),
                     sizePx, (panel.width() - 16) * layout.scale);
        lines.resize(std::min(lines.size(), shownLines));
        // A message without its beginning would seem to come from nobody.
        if (lines.size() > room) break;
        room -= lines.size();
        float top = static_cast<float>(room) * lineHeight;
        for (const std::string& line : lines) {
            const float width = widthPx(fromUtf8(line), sizePx) / layout.scale;
            panel.box({0, top, width + 16, lineHeight}, palette::night.faded(0.88F * opacity));
            panel.label({line, {8, top + lineHeight / 2}, textSize, colourOf(said).faded(opacity)});
            top += lineHeight;
        }
    }
    if (isOpen_) drawDraft(panel, layout.scale);
}

void Chat::drawDraft(const Panel& panel, float scale) const {
    const float y = draftTop + 12;
    panel.box({0, draftTop, panel.width(), 24}, palette::night.faded(0.94F));
    panel.label({isForTeam_ ? "Team" : "Say", {8, y}, textSize, palette::own});
    panel.label({draft_.empty() ? "Enter sends · Esc cancels"
                                : fmt::format("{}/{}", draft_.size(), maxChatCharacters),
                 {panel.width() - 8, y},
                 11,
                 palette::dimText,
                 Align::Right});
    std::u32string_view tail = draft_;
    float width = widthPx(tail, textSize * scale);
    for (; !tail.empty() && width > (panel.width() - 126) * scale; tail.remove_prefix(1))
        width -= advancePx(tail.front(), textSize * scale);
    panel.label({toUtf8(tail), {54, y}, textSize});
    panel.box({55 + width / scale, y - 8, 2, 16}, palette::own);
}

}  // namespace seeker

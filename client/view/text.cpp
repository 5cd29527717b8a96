#include "client/view/text.hpp"

#include <SFML/System/Utf.hpp>
#include <cmath>
#include <iterator>

#include "client/view/typefaces.hpp"

namespace seeker {
namespace {

/// At least one.
std::size_t countFitting(std::u32string_view text, float sizePx, float maxWidthPx) {
    float width = 0;
    for (std::size_t count = 0; count < text.size(); ++count) {
        width += advancePx(text[count], sizePx);
        if (width > maxWidthPx && count > 0) return count;
    }
    return text.size();
}

}  // namespace

std::u32string fromUtf8(std::string_view text) {
    std::u32string characters;
    sf::Utf8::toUtf32(text.begin(), text.end(), std::back_inserter(characters));
    return characters;
}

std::string toUtf8(std::u32string_view text) {
    std::string bytes;
    sf::Utf32::toUtf8(text.begin(), text.end(), std::back_inserter(bytes));
    return bytes;
}

unsigned wholeSize(float sizePx) {
    return static_cast<unsigned>(std::max(std::round(sizePx), 6.F));
}

float advancePx(char32_t character, float sizePx) {
    return std::round(typefaceFor(character).advance * static_cast<float>(wholeSize(sizePx)));
}

float widthPx(std::u32string_view text, float sizePx) {
    float width = 0;
    for (const char32_t character : text) width += advancePx(character, sizePx);
    return width;
}

std::u32string shortenedTo(float maxWidthPx, std::u32string text,
                           const std::function<float(char32_t)>& advanceOf) {
    constexpr char32_t ellipsis = U'…';
    float width = 0;
    for (const char32_t character : text) width += advanceOf(character);
    if (width <= maxWidthPx) return text;
    for (width += advanceOf(ellipsis); !text.empty() && width > maxWidthPx; text.pop_back())
        width -= advanceOf(text.back());
    return text + ellipsis;
}

std::vector<std::string> wrapText(std::string_view text, float sizePx, float maxWidthPx) {
    const std::u32string characters = fromUtf8(text);
    std::vector<std::string> lines;
    for (std::u32string_view rest = characters; !rest.empty();) {
        const std::size_t fitting = countFitting(rest, sizePx, maxWidthPx);
        const std::size_t space = fitting < rest.size() ? rest.rfind(U' ', fitting) : std::u32string::npos;
        const bool breaksAtSpace = space != std::u32string::npos && space > 0;
        lines.push_back(toUtf8(rest.substr(0, breaksAtSpace ? space : fitting)));
        rest.remove_prefix(breaksAtSpace ? space + 1 : fitting);
    }
    return lines;
}

}  // namespace seeker

// Measures text. Unlike SFML's measuring, it needs no display.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace seeker {

[[nodiscard]] std::u32string fromUtf8(std::string_view text);
[[nodiscard]] std::string toUtf8(std::u32string_view text);

/// Glyphs are drawn at whole sizes, and at whole pixels.
[[nodiscard]] unsigned wholeSize(float sizePx);
[[nodiscard]] float advancePx(char32_t character, float sizePx);
[[nodiscard]] float widthPx(std::u32string_view text, float sizePx);

/// Cuts a text that is too wide, and ends it with an ellipsis. `advanceOf` measures in the caller's font.
[[nodiscard]] std::u32string shortenedTo(float maxWidthPx, std::u32string text,
                                         const std::function<float(char32_t)>& advanceOf);

/// Lines of UTF-8, broken at spaces, or inside a word that is too long for a line.
[[nodiscard]] std::vector<std::string> wrapText(std::string_view text, float sizePx, float maxWidthPx);

}  // namespace seeker

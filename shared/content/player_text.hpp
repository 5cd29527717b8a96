#pragma once

#include <string>
#include <string_view>

namespace seeker {

/// A name or chat line that is safe to draw and to log: valid UTF-8 of at most `maxCharacters` code points,
/// without control characters, marks that change the direction of text, or blanks at either end.
[[nodiscard]] std::string cleanText(std::string_view text, int maxCharacters);

}  // namespace seeker

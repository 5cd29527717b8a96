#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace seeker {

inline constexpr std::string_view utf8ByteOrderMark = "\xEF\xBB\xBF";

struct Character {
    char32_t code;
    std::size_t byteCount;
};

/// Nothing if the text, which must not be empty, does not begin with the shortest UTF-8 form of a code point.
[[nodiscard]] std::optional<Character> firstCharacter(std::string_view text);

/// UTF-8, UTF-16 or Windows-1252, as valid UTF-8 with "\n" for line ends and no byte-order mark.
/// Throws InputError, which begins with `fileName`.
[[nodiscard]] std::string decodeText(std::string_view bytes, const std::string& fileName = "text");

}  // namespace seeker

#include "shared/content/player_text.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <optional>

namespace seeker {
namespace {

struct CodeRange {
    char32_t first;
    char32_t last;
};

constexpr auto droppedCodes = std::to_array<CodeRange>({
    {0x00, 0x1F},      // Controls.
    {0x7F, 0x9F},      // More controls, among them a terminal escape.
    {0x061C, 0x061C},  // The Arabic letter mark.
    {0x200B, 0x200B},  // A space of no width.
    {0x200E, 0x200F},  // Direction marks.
    {0x2028, 0x202E},  // Line separators, and direction embeddings and overrides.
    {0x2066, 0x2069},  // Direction isolates.
    {0xFEFF, 0xFEFF},  // The byte-order mark.
});

constexpr auto blankCodes = std::to_array<CodeRange>(
    {{0x20, 0x20}, {0xA0, 0xA0}, {0x2000, 0x200A}, {0x202F, 0x202F}, {0x205F, 0x205F}, {0x3000, 0x3000}});

bool isAmong(char32_t code, const auto& ranges) {
    return std::ranges::any_of(ranges,
                               [code](CodeRange range) { return code >= range.first && code <= range.last; });
}

struct Character {
    char32_t code;
    std::size_t byteCount;
};

/// Nothing if the text does not begin with the shortest UTF-8 form of a code point.
std::optional<Character> firstCharacter(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text.front());
    const auto byteCount = static_cast<std::size_t>(std::countl_one(lead));
    if (byteCount == 0) return Character{lead, 1};
    if (byteCount == 1 || byteCount > 4 || byteCount > text.size()) return std::nullopt;

    char32_t code = lead & (0x7FU >> byteCount);
    for (const char byte : text.substr(1, byteCount - 1)) {
        const auto bits = static_cast<unsigned char>(byte);
        if (std::countl_one(bits) != 1) return std::nullopt;
        code = code << 6U | (bits & 0x3FU);
    }
    constexpr std::array<char32_t, 5> smallestCodeByBytes{0, 0, 0x80, 0x800, 0x10000};
    const bool isSurrogate = code >= 0xD800 && code <= 0xDFFF;
    if (code < smallestCodeByBytes[byteCount] || code > 0x10FFFF || isSurrogate) return std::nullopt;
    return Character{code, byteCount};
}

}  // namespace

std::string cleanText(std::string_view text, int maxCharacters) {
    std::string clean;
    std::size_t sizeWithoutEndBlanks = 0;
    for (int count = 0; !text.empty() && count < maxCharacters;) {
        const std::optional<Character> character = firstCharacter(text);
        const std::string_view bytes = text.substr(0, character ? character->byteCount : 1);
        text.remove_prefix(bytes.size());
        if (!character || isAmong(character->code, droppedCodes)) continue;

        const bool isBlank = isAmong(character->code, blankCodes);
        if (isBlank && clean.empty()) continue;
        clean += bytes;
        ++count;
        if (!isBlank) sizeWithoutEndBlanks = clean.size();
    }
    clean.resize(sizeWithoutEndBlanks);
    return clean;
}

}  // namespace seeker

#include "shared/content/player_text.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "shared/content/text_encoding.hpp"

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

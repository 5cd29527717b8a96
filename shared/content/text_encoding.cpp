#include "shared/content/text_encoding.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>

#include "shared/content/input_error.hpp"
#include "shared/platform/text_conversion.hpp"

namespace seeker {
namespace {

using namespace std::string_view_literals;

/// The byte must be beyond ASCII.
std::string_view fromWindows1252(char byte) {
    static const auto from0x80 = [] {
        // Systems differ on these: one refuses them, and another gives controls.
        constexpr std::string_view undefined = "\x81\x8D\x8F\x90\x9D";
        std::array<std::string, 0x80> letters;
        for (std::size_t index = 0; index < letters.size(); ++index) {
            const std::string code{static_cast<char>(0x80 + index)};
            const bool isDefined = undefined.find(code) == std::string_view::npos;
            letters[index] = isDefined ? convertToUtf8(code, Encoding::Windows1252).utf8 : "\uFFFD";
        }
        return letters;
    }();
    return from0x80[static_cast<unsigned char>(byte) - 0x80];
}

/// Byte by byte, because a UTF-8 file often gains a comment from an editor that writes Latin-1.
std::string fromUtf8OrWindows1252(std::string_view bytes) {
    std::string text;
    text.reserve(bytes.size());
    while (!bytes.empty()) {
        const std::optional<Character> character = firstCharacter(bytes);
        text += character ? bytes.substr(0, character->byteCount) : fromWindows1252(bytes.front());
        bytes.remove_prefix(character ? character->byteCount : 1);
    }
    return text;
}

/// Every format here is mostly ASCII, whose high bytes are zero in UTF-16.
std::optional<std::endian> utf16Order(std::string_view bytes) {
    if (bytes.starts_with("\xFF\xFE")) return std::endian::little;
    if (bytes.starts_with("\xFE\xFF")) return std::endian::big;
    if (bytes.find('\0') == std::string_view::npos) return std::nullopt;
    std::array<std::size_t, 2> zeros{};
    for (std::size_t offset = 0; offset < bytes.size(); ++offset)
        zeros[offset % 2] += bytes[offset] == 0 ? 1 : 0;
    const auto [fewer, more] = std::minmax(zeros[0], zeros[1]);
    if (more < bytes.size() / 16 || more < 4 * fewer) return std::nullopt;
    return zeros[1] > zeros[0] ? std::endian::little : std::endian::big;
}

std::string fromUtf16(std::string_view bytes, std::endian order, const std::string& fileName) {
    Conversion text =
        convertToUtf8(bytes, order == std::endian::little ? Encoding::Utf16Little : Encoding::Utf16Big);
    if (text.fault == std::errc{}) return std::move(text.utf8);
    throw InputError({fileName}, (text.fault == std::errc::invalid_argument
                                      ? "is truncated: its UTF-16 ends within a character"
                                      : "is damaged: its UTF-16 holds half of a character"));
}

void unifyLineEnds(std::string& text) {
    std::size_t size = 0;
    char previous = 0;
    for (const char letter : text) {
        if (letter != '\n' || previous != '\r') text[size++] = letter == '\r' ? '\n' : letter;
        previous = letter;
    }
    text.resize(size);
}

}  // namespace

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

std::string decodeText(std::string_view bytes, const std::string& fileName) {
    if (bytes.starts_with("\xFF\xFE\0\0"sv) || bytes.starts_with("\0\0\xFE\xFF"sv)) {
        throw InputError({fileName}, "is UTF-32; save it as UTF-8");
    }
    const std::optional<std::endian> order = utf16Order(bytes);
    std::string text = order ? fromUtf16(bytes, *order, fileName) : fromUtf8OrWindows1252(bytes);
    unifyLineEnds(text);
    if (const std::size_t zero = text.find('\0'); zero != std::string::npos) {
        const auto line = 1 + std::ranges::count(std::string_view{text}.substr(0, zero), '\n');
        throw InputError({fileName, static_cast<int>(line)}, "is not text: it holds a zero byte");
    }
    if (text.starts_with(utf8ByteOrderMark)) text.erase(0, utf8ByteOrderMark.size());
    constexpr char dosEndOfFile = '\x1A';
    if (text.ends_with(dosEndOfFile)) text.pop_back();
    return text;
}

}  // namespace seeker

#include "shared/content/text_encoding.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>

#include "shared/content/input_error.hpp"

namespace seeker {
namespace {

using namespace std::string_view_literals;

void appendUtf8(std::string& text, char32_t code) {
    if (code < 0x80) {
        text += static_cast<char>(code);
        return;
    }
    const unsigned tailCount = 1U + (code >= 0x800 ? 1U : 0U) + (code >= 0x10000 ? 1U : 0U);
    text += static_cast<char>(0xFF80U >> tailCount | code >> 6 * tailCount);
    for (unsigned tail = tailCount; tail-- > 0;)
        text += static_cast<char>(0x80U | (code >> 6 * tail & 0x3FU));
}

/// Windows-1252 is Latin-1, but for these in place of its second range of controls.
char32_t fromWindows1252(unsigned char byte) {
    constexpr std::u32string_view from0x80 = U"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
    return byte >= 0x80 && byte < 0xA0 ? from0x80[byte - 0x80] : byte;
}

/// Byte by byte, because a UTF-8 file often gains a comment from an editor that writes Latin-1.
std::string fromUtf8OrWindows1252(std::string_view bytes) {
    std::string text;
    text.reserve(bytes.size());
    for (std::size_t validBytes = 0; !bytes.empty(); validBytes = 0) {
        while (validBytes < bytes.size()) {
            const std::optional<Character> character = firstCharacter(bytes.substr(validBytes));
            if (!character) break;
            validBytes += character->byteCount;
        }
        text += bytes.substr(0, validBytes);
        if (validBytes == bytes.size()) break;
        appendUtf8(text, fromWindows1252(bytes[validBytes]));
        bytes.remove_prefix(validBytes + 1);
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
    const auto takeUnit = [&]() -> char32_t {
        if (bytes.size() < 2)
            throw InputError(fileName + ": is truncated: its UTF-16 ends within a character");
        const unsigned first = static_cast<unsigned char>(bytes[0]);
        const unsigned second = static_cast<unsigned char>(bytes[1]);
        bytes.remove_prefix(2);
        return order == std::endian::little ? second << 8U | first : first << 8U | second;
    };
    std::string text;
    text.reserve(bytes.size() / 2);
    while (!bytes.empty()) {
        char32_t code = takeUnit();
        if (code >= 0xD800 && code <= 0xDFFF) {
            const char32_t low = takeUnit();
            if (code >= 0xDC00 || low < 0xDC00 || low > 0xDFFF) {
                throw InputError(fileName + ": is damaged: its UTF-16 holds half of a character");
            }
            code = 0x10000 + ((code - 0xD800) << 10U) + (low - 0xDC00);
        }
        appendUtf8(text, code);
    }
    return text;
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
        throw InputError(fileName + ": is UTF-32; save it as UTF-8");
    }
    const std::optional<std::endian> order = utf16Order(bytes);
    std::string text = order ? fromUtf16(bytes, *order, fileName) : fromUtf8OrWindows1252(bytes);
    unifyLineEnds(text);
    if (const std::size_t zero = text.find('\0'); zero != std::string::npos) {
        const auto line = 1 + std::ranges::count(std::string_view{text}.substr(0, zero), '\n');
        throw InputError(fmt::format("{}:{}: is not text: it holds a zero byte", fileName, line));
    }
    if (text.starts_with(utf8ByteOrderMark)) text.erase(0, utf8ByteOrderMark.size());
    constexpr char dosEndOfFile = '\x1A';
    if (text.ends_with(dosEndOfFile)) text.pop_back();
    return text;
}

}  // namespace seeker

#include "shared/content/values.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>

#include "shared/content/input_error.hpp"
#include "shared/content/names.hpp"
#include "shared/content/player_text.hpp"

namespace seeker {
namespace {

/// Far beyond any map, yet small enough to square in a float.
constexpr double maxCoordinate = 1e9;

[[noreturn]] void refuse(std::string_view expected, std::string_view text) {
    throw InputError(fmt::format("expected {}, not {}", expected, inQuotes(text)));
}

template <class Number>
std::optional<Number> readNumber(std::string_view text, Number min, Number max) {
    text = trimmed(text);
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    Number value{};
    const char* const end = text.data() + text.size();
    const auto result = std::from_chars(text.data(), end, value);
    const bool isInRange = value >= min && value <= max;  // False for NaN.
    if (result.ec != std::errc{} || result.ptr != end || !isInRange) return std::nullopt;
    return value;
}

}  // namespace

std::string inQuotes(std::string_view text) {
    constexpr int maxShownCharacters = 80;
    const std::string shown = cleanText(text, maxShownCharacters);
    const bool isCut = cleanText(text, maxShownCharacters + 2) != shown;
    return fmt::format("\"{}{}\"", shown, isCut ? "..." : "");
}

std::int64_t parseInteger(std::string_view text, std::int64_t min, std::int64_t max) {
    // Not "5.000", by which much of the world means five thousand.
    std::string_view digits = trimmed(text);
    if (digits.ends_with(".0") || digits.ends_with(".00")) digits = digits.substr(0, digits.rfind('.'));
    if (const auto value = readNumber(digits, min, max)) return *value;
    refuse(fmt::format("a whole number from {} to {}", min, max), text);
}

double parseNumber(std::string_view text, double min, double max) {
    if (const auto value = readNumber(text, min, max)) return *value;
    refuse(fmt::format("a number from {:.7g} to {:.7g}", min, max), text);
}

bool parseBool(std::string_view text) {
    const std::string word = lowerCase(trimmed(text));
    if (word == "true" || word == "yes" || word == "on" || word == "1") return true;
    if (word == "false" || word == "no" || word == "off" || word == "0") return false;
    refuse("true or false", text);
}

Vec3 parseVec3(std::string_view text) {
    constexpr std::string_view expected = "three numbers X,Y,Z, each within a billion of zero";
    if (std::ranges::count(text, ',') != 2) refuse(expected, text);
    std::array<float, 3> parts{};
    std::string_view rest = text;
    for (float& part : parts) {
        const std::size_t comma = rest.find(',');
        const auto value = readNumber(rest.substr(0, comma), -maxCoordinate, maxCoordinate);
        if (!value) refuse(expected, text);
        part = static_cast<float>(*value);
        if (comma != std::string_view::npos) rest.remove_prefix(comma + 1);
    }
    return {parts[0], parts[1], parts[2]};
}

std::size_t parseChoice(std::string_view text, std::span<const std::string_view> choices) {
    const std::string word = lowerCase(trimmed(text));
    for (std::size_t index = 0; index < choices.size(); ++index) {
        if (lowerCase(choices[index]) == word) return index;
    }
    refuse(fmt::format("one of {}", fmt::join(choices, ", ")), text);
}

std::int32_t parseColour(std::string_view text) {
    const std::string_view code = trimmed(text);
    if (code.size() == std::string_view("#rrggbb").size() && code.front() == '#') {
        std::uint32_t colour = 0;
        const char* const end = code.data() + code.size();
        if (std::from_chars(code.data() + 1, end, colour, 16).ptr == end)
            return static_cast<std::int32_t>(colour);
    }
    refuse("a colour such as \"#ff8800\"", text);
}

}  // namespace seeker

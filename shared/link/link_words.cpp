#include "shared/link/link_words.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <span>

#include "shared/content/input_error.hpp"
#include "shared/content/names.hpp"
#include "shared/content/values.hpp"

namespace seeker {
namespace {

constexpr std::string_view spaces = " \t\r\n";

struct Unit {
    std::string_view suffix;
    double size = 1;
};

/// tc reads a bare time as microseconds, which is seldom what was meant.
constexpr Unit timeUnits[] = {{"s", 1e6},     {"sec", 1e6}, {"secs", 1e6}, {"ms", 1e3}, {"msec", 1e3},
                              {"msecs", 1e3}, {"us", 1},    {"usec", 1},   {"usecs", 1}};
constexpr Unit percentUnits[] = {{"%", 1}, {"", 1}};
/// To tc, "bps" means bytes.
constexpr Unit rateUnits[] = {{"", 1},           {"bit", 1},        {"kbit", 1e3},     {"mbit", 1e6},
                              {"gbit", 1e9},     {"tbit", 1e12},    {"kibit", 0x1p10}, {"mibit", 0x1p20},
                              {"gibit", 0x1p30}, {"tibit", 0x1p40}, {"bps", 8},        {"kbps", 8e3},
                              {"mbps", 8e6},     {"gbps", 8e9},     {"tbps", 8e12},    {"kibps", 0x1p13},
                              {"mibps", 0x1p23}, {"gibps", 0x1p33}, {"tibps", 0x1p43}};

/// Zero is always allowed, and needs no unit.
struct Quantity {
    std::string_view description;
    std::span<const Unit> units;
    double min = 0;
    double max = 0;
};

constexpr Quantity microseconds{"a time with its unit, such as 50ms or 2s, up to a day", timeUnits, 0,
                                86'400e6};
constexpr Quantity percent{"a percentage from 0% to 100%", percentUnits, 0, 100};
constexpr Quantity bitsPerSecond{"a rate such as 500kbit or 2mbit", rateUnits, 8, 1e15};

double takeQuantity(LinkWords& words, const Quantity& quantity) {
    const std::string word = words.take(quantity.description);
    if (word == "0") return 0;
    double value = 0;
    const auto read = std::from_chars(word.data(), word.data() + word.size(), value);
    const std::string suffix = lowerCase(word.substr(read.ptr - word.data()));
    const auto unit = std::ranges::find(quantity.units, suffix, &Unit::suffix);
    if (read.ec == std::errc{} && unit != quantity.units.end()) {
        value *= unit->size;
        if (value == 0 || (value >= quantity.min && value <= quantity.max)) return value;
    }
    throw InputError(fmt::format("expected {}, not {}", quantity.description, inQuotes(word)));
}

}  // namespace

LinkWords::LinkWords(std::string_view text) {
    for (std::size_t start = 0; (start = text.find_first_not_of(spaces)) != std::string_view::npos;) {
        text.remove_prefix(start);
        const std::size_t quotes = text.front() == '"' || text.front() == '\'' ? 1 : 0;
        const std::size_t end = text.find_first_of(quotes == 1 ? text.substr(0, 1) : spaces, 1);
        if (quotes == 1 && end == std::string_view::npos)
            throw InputError("no closing quote after " + inQuotes(text.substr(1)));
        text.remove_prefix(words_.emplace_back(text.substr(quotes, end - quotes)).size() + 2 * quotes);
    }
}

bool LinkWords::isAtNumber() const {
    return !isAtEnd() && words_[next_].find_first_of("0123456789.-+") == 0;
}

bool LinkWords::skip(std::string_view word) {
    if (isAtEnd() || lowerCase(words_[next_]) != word) return false;
    ++next_;
    return true;
}

std::string LinkWords::take(std::string_view expected) {
    if (isAtEnd()) throw InputError(fmt::format("expected {} after it", expected));
    return words_[next_++];
}

Time LinkWords::takeTime() {
    return Time{std::llround(takeQuantity(*this, microseconds))};
}

double LinkWords::takeBitsPerSecond() {
    return takeQuantity(*this, bitsPerSecond);
}

double LinkWords::takeChance() {
    return takeQuantity(*this, percent) / 100;
}

std::size_t LinkWords::takeCount(std::size_t max) {
    return parseInteger(take("a number of packets"), 1, static_cast<std::int64_t>(max));
}

}  // namespace seeker

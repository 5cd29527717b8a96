#include "shared/content/names.hpp"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

namespace seeker {
namespace {

std::size_t editDistance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const std::size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
            diagonal = std::exchange(row[i], std::min({replaced, row[i] + 1, row[i - 1] + 1}));
        }
    }
    return row.back();
}

}  // namespace

std::string lowerCase(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return lower;
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    const std::size_t first = text.find_first_not_of(blanks);
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string foldKey(std::string_view key) {
    std::string folded = lowerCase(key);
    std::erase_if(folded, [](char letter) { return letter == '_' || letter == '-'; });
    return folded;
}

std::string_view nearestName(std::string_view typed, std::span<const std::string_view> known) {
    constexpr std::size_t maxComparedBytes = 64;
    const std::string folded = foldKey(typed.substr(0, maxComparedBytes));
    // A name that contains what was typed comes first: "velocity" means muzzle_velocity.
    const auto remoteness = [&folded](std::string_view name) {
        const std::string candidate = foldKey(name);
        return std::pair{candidate.find(folded) == std::string::npos, editDistance(folded, candidate)};
    };
    return *std::ranges::min_element(known, {}, remoteness);
}

}  // namespace seeker

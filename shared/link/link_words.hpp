#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "shared/sim/units.hpp"

namespace seeker {

/// A link's text, taken word by word, with tc's units. Each function throws InputError, saying what it
/// expected.
class LinkWords {
public:
    /// Single or double quotes keep spaces in a word.
    explicit LinkWords(std::string_view text);

    [[nodiscard]] bool isAtEnd() const { return next_ == words_.size(); }
    [[nodiscard]] bool isAtNumber() const;
    /// Takes the next word only if it is this one.
    [[nodiscard]] bool skip(std::string_view word);

    [[nodiscard]] std::string take(std::string_view expected);
    [[nodiscard]] Time takeTime();
    [[nodiscard]] double takeBitsPerSecond();
    /// A percentage, as a share of 1.
    [[nodiscard]] double takeChance();
    [[nodiscard]] double takeChanceOr(double fallback) { return isAtNumber() ? takeChance() : fallback; }
    [[nodiscard]] std::size_t takeCount(std::size_t max);

private:
    std::vector<std::string> words_;
    std::size_t next_ = 0;
};

}  // namespace seeker

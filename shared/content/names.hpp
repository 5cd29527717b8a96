// Comparing the names and keys that users type.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace seeker {

/// Changes ASCII letters only.
[[nodiscard]] std::string lowerCase(std::string_view text);

/// Without blanks and line ends at either end.
[[nodiscard]] std::string_view trimmed(std::string_view text);

/// In lower case, without underscores and dashes: the form in which keys are compared.
[[nodiscard]] std::string foldKey(std::string_view key);

/// The known name that is the fewest edits away. `known` must not be empty.
[[nodiscard]] std::string_view nearestName(std::string_view typed, std::span<const std::string_view> known);

}  // namespace seeker

// IPv4 addresses and ranges, as text. A range is written as its first address and the length of its prefix,
// and a single address bare, so that each has one spelling to look up.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace seeker {

/// That spelling: 192.0.2.7/24 gives 192.0.2.0/24. Nothing unless it begins with an address; throws
/// InputError if what follows that is no prefix.
[[nodiscard]] std::optional<std::string> parseAddressRange(const std::string& text);

/// The address itself, and every range that holds it, from the narrowest.
[[nodiscard]] std::vector<std::string> rangesHolding(const std::string& address);

}  // namespace seeker

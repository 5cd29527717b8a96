#pragma once

#include <cstdint>
#include <vector>

namespace seeker {

/// For each IPv4 interface that is up, loopback too: its subnet's broadcast address, and its own, since a
/// server bound to one address hears no broadcast. In network byte order. Throws std::system_error.
[[nodiscard]] std::vector<std::uint32_t> lanAddresses();

}  // namespace seeker

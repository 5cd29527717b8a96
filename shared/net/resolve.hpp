// From the addresses that users type to endpoints.
#pragma once

#include <string_view>

#include "shared/platform/endpoint.hpp"

namespace seeker {

inline constexpr std::uint16_t defaultPort = 28000;
/// A search asks on these ports, so one machine can host this many games that it finds.
inline constexpr std::uint16_t firstLanPort = defaultPort;
inline constexpr std::uint16_t lastLanPort = firstLanPort + 7;

/// Reads "HOST[:PORT]". Looking a name up may block for seconds. Throws InputError.
[[nodiscard]] Endpoint resolve(std::string_view hostAndPort);

/// The same for a name or address alone.
[[nodiscard]] Endpoint resolve(const std::string& host, std::uint16_t port);

/// Reads "ADDR:PORT", in which port 0 stands for any free one. A refusal shows `examplePort`.
[[nodiscard]] Endpoint resolveListenAddress(const std::string& text, std::uint16_t examplePort);

}  // namespace seeker

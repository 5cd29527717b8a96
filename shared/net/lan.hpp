// Where games on the local network are to be found.
#pragma once

#include <cstdint>
#include <vector>

#include "shared/net/endpoint.hpp"

namespace seeker {

class UdpSocket;

/// A search asks on these ports, so one machine can host this many games that it finds.
inline constexpr std::uint16_t firstLanPort = defaultPort;
inline constexpr std::uint16_t lastLanPort = firstLanPort + 7;

/// For each IPv4 interface that is up, loopback too: its subnet's broadcast address, and its own, since a
/// server bound to one address hears no broadcast. In network byte order. Throws std::system_error.
[[nodiscard]] std::vector<std::uint32_t> lanAddresses();

/// Throws std::system_error.
void allowBroadcast(const UdpSocket& socket);

}  // namespace seeker

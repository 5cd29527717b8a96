// What ENet's socket layer lacks. The POSIX calls of the network code are behind this and UdpSocket.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "shared/sim/units.hpp"

namespace seeker {

/// What each socket asks for, each way; the default overflows in one tick's burst.
inline constexpr int socketBufferBytes = 4 << 20;

/// Readies ENet, once; call it before any of ENet's functions.
void startSockets();

/// Returns early when a socket is readable or a signal comes. ENet's own wait counts whole milliseconds.
/// Gives the indices of the readable ones.
std::vector<std::size_t> waitUntilReadable(std::span<const int> sockets, Time longest);

/// What the system granted, which may be less than was asked for.
[[nodiscard]] std::size_t grantedReceiveBufferBytes(int socket);

}  // namespace seeker

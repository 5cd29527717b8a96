// Calls on TCP sockets that a library has opened.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "shared/platform/sockets.hpp"

namespace seeker::tcp {

/// For a socket that is about to listen: it may take a port that was closed a moment ago, but never shares
/// one.
void claimPortAlone(SocketHandle listener);
/// Lets as many connections wait as the system allows.
void lengthenQueue(SocketHandle listener);
/// Breaks off another thread's wait for a connection.
void stopListening(SocketHandle listener);

enum class Direction : std::uint8_t { In, Out };

/// Whether the socket became ready within that time.
[[nodiscard]] bool waitFor(SocketHandle socket, Direction direction, std::chrono::milliseconds longest);
/// Neither waits. They give the count of bytes, or -1 after a failure; 0 received is the end.
[[nodiscard]] std::ptrdiff_t receive(SocketHandle socket, std::span<char> buffer);
[[nodiscard]] std::ptrdiff_t send(SocketHandle socket, std::string_view bytes);
/// The peer sees the end, and may still send.
void finishSending(SocketHandle socket);
void close(SocketHandle socket);

}  // namespace seeker::tcp

// Taking a port, with a message for the user when it cannot be had.
#pragma once

#include <system_error>

#include "shared/platform/udp_socket.hpp"

namespace seeker {

/// An address that is not this machine's is an InputError; any other cause, a std::runtime_error.
[[noreturn]] void throwCannotListen(const Endpoint& local, std::error_code cause);

/// Throws as throwCannotListen() does.
[[nodiscard]] UdpSocket listenOn(const Endpoint& local);

}  // namespace seeker

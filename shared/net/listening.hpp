// Taking a port, with a message for the user when it cannot be had.
#pragma once

#include <system_error>

#include "shared/platform/udp_socket.hpp"

namespace seeker {

/// An address that is not this machine's is an InputError; any other cause, a std::runtime_error.
[[noreturn]] void throwCannotListen(const Endpoint& local, std::error_code cause);

/// For when ENet has failed to take a port, since it keeps no record of why. This tries again to find out.
[[nodiscard]] std::error_code whyCannotListen(const Endpoint& local);

/// Throws as throwCannotListen() does.
[[nodiscard]] UdpSocket listenOn(const Endpoint& local);

}  // namespace seeker

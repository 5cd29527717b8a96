#pragma once

#include <cstdint>
#include <string>

namespace seeker {

/// An IPv4 address and a UDP or TCP port.
struct Endpoint {
    /// In network byte order.
    std::uint32_t address = 0;
    std::uint16_t port = 0;

    /// "127.0.0.1".
    [[nodiscard]] std::string addressText() const;
    /// "127.0.0.1:28000".
    [[nodiscard]] std::string text() const;
    [[nodiscard]] bool isLoopback() const;

    friend bool operator==(const Endpoint&, const Endpoint&) = default;
};

/// Where to send from to reach `remote`: any port, and on loopback if that will do.
[[nodiscard]] Endpoint localEndpointFor(const Endpoint& remote);

}  // namespace seeker

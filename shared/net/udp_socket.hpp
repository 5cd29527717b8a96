#pragma once

#include <optional>
#include <span>

#include "shared/net/endpoint.hpp"

namespace seeker {

inline constexpr std::size_t maxUdpPayloadBytes = 65'507;

/// A bare UDP socket that never waits.
class UdpSocket {
public:
    struct Received {
        Endpoint from;
        std::span<const std::uint8_t> bytes;
    };

    /// Port 0 picks a free one. Throws as throwCannotListen() does.
    explicit UdpSocket(const Endpoint& local);
    ~UdpSocket();
    UdpSocket(const UdpSocket&) = delete;
    UdpSocket& operator=(const UdpSocket&) = delete;

    [[nodiscard]] const Endpoint& endpoint() const { return local_; }
    /// For waitUntilReadable().
    [[nodiscard]] int handle() const { return handle_; }

    /// False if the system would not take it.
    bool send(const Endpoint& to, std::span<const std::uint8_t> bytes) const;
    /// Unlike ENet's, this tells an empty datagram from none.
    [[nodiscard]] std::optional<Received> receive(std::span<std::uint8_t> buffer) const;

private:
    Endpoint local_;
    int handle_;
};

/// Where to send from to reach `remote`: any port, and on loopback if that will do.
[[nodiscard]] Endpoint localEndpointFor(const Endpoint& remote);

/// Explains a failed bind, given its errno. An address that is not this machine's is an InputError.
[[noreturn]] void throwCannotListen(const Endpoint& local, int cause);

}  // namespace seeker

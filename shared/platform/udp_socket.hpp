#pragma once

#include <optional>
#include <span>

#include "shared/platform/endpoint.hpp"
#include "shared/platform/sockets.hpp"

namespace seeker {

inline constexpr std::size_t maxUdpPayloadBytes = 65'507;

/// A bare UDP socket that never waits.
class UdpSocket {
public:
    struct Received {
        Endpoint from;
        std::span<const std::uint8_t> bytes;
    };

    /// Port 0 picks a free one. Throws std::system_error.
    explicit UdpSocket(const Endpoint& local);
    ~UdpSocket();
    UdpSocket(const UdpSocket&) = delete;
    UdpSocket& operator=(const UdpSocket&) = delete;

    [[nodiscard]] const Endpoint& endpoint() const { return local_; }
    /// For waitUntilReadable().
    [[nodiscard]] SocketHandle handle() const { return handle_; }

    /// Throws std::system_error.
    void allowBroadcast() const;
    /// False if the system would not take it.
    bool send(const Endpoint& to, std::span<const std::uint8_t> bytes) const;
    /// Unlike ENet's, this tells an empty datagram from none.
    [[nodiscard]] std::optional<Received> receive(std::span<std::uint8_t> buffer) const;

private:
    Endpoint local_;
    SocketHandle handle_;
};

}  // namespace seeker

#pragma once

#include <enet/enet.h>

#include <optional>
#include <stdexcept>
#include <vector>

#include "shared/net/resolve.hpp"

namespace seeker {

/// A bare UDP socket on 127.0.0.1 that never waits.
class LoopbackSocket {
public:
    struct Datagram {
        std::uint16_t fromPort = 0;
        std::vector<std::uint8_t> bytes;
    };

    LoopbackSocket()
        : local_(resolve("127.0.0.1", 0)), socket_(enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM)) {
        ENetAddress address{local_.address, 0};
        if (enet_socket_bind(socket_, &address) != 0 || enet_socket_get_address(socket_, &address) != 0) {
            throw std::runtime_error("cannot open a socket on loopback");
        }
        local_.port = address.port;
        enet_socket_set_option(socket_, ENET_SOCKOPT_NONBLOCK, 1);
        enet_socket_set_option(socket_, ENET_SOCKOPT_RCVBUF, 4 << 20);
    }
    ~LoopbackSocket() { enet_socket_destroy(socket_); }
    LoopbackSocket(const LoopbackSocket&) = delete;
    LoopbackSocket& operator=(const LoopbackSocket&) = delete;

    [[nodiscard]] const Endpoint& endpoint() const { return local_; }

    void send(std::uint16_t toPort, std::vector<std::uint8_t> bytes) const {
        const ENetAddress address{local_.address, toPort};
        const ENetBuffer buffer{.data = bytes.data(), .dataLength = bytes.size()};
        enet_socket_send(socket_, &address, &buffer, 1);
    }

    [[nodiscard]] std::optional<Datagram> receive() const {
        std::vector<std::uint8_t> bytes(ENET_PROTOCOL_MAXIMUM_MTU);
        ENetAddress from{};
        ENetBuffer buffer{.data = bytes.data(), .dataLength = bytes.size()};
        const int length = enet_socket_receive(socket_, &from, &buffer, 1);
        if (length <= 0) return std::nullopt;
        bytes.resize(length);
        return Datagram{from.port, std::move(bytes)};
    }

private:
    Endpoint local_;
    ENetSocket socket_;
};

}  // namespace seeker

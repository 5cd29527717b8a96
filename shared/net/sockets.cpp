#include "shared/net/sockets.hpp"

#include <enet/enet.h>
#include <poll.h>
#include <sys/socket.h>

#include <stdexcept>
#include <vector>

namespace seeker {

void startSockets() {
    static const bool hasStarted = enet_initialize() == 0;
    if (!hasStarted) throw std::runtime_error("cannot start the network library");
}

void waitUntilReadable(std::span<const int> sockets, Time longest) {
    if (longest <= Time{0}) return;
    std::vector<pollfd> watched;
    watched.reserve(sockets.size());
    for (const int socket : sockets) watched.push_back({.fd = socket, .events = POLLIN});
    const auto seconds = std::chrono::floor<std::chrono::seconds>(longest);
    const timespec limit{seconds.count(), std::chrono::nanoseconds{longest - seconds}.count()};
    ppoll(watched.data(), watched.size(), &limit, nullptr);
}

std::size_t grantedReceiveBufferBytes(int socket) {
    int bytes = 0;
    socklen_t length = sizeof bytes;
    getsockopt(socket, SOL_SOCKET, SO_RCVBUF, &bytes, &length);
    return static_cast<std::size_t>(bytes);
}

}  // namespace seeker

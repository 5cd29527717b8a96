#include "shared/net/sockets.hpp"

#include <enet/enet.h>
#include <poll.h>
#include <sys/socket.h>

#include <algorithm>
#include <stdexcept>

namespace seeker {

void startSockets() {
    static const bool hasStarted = enet_initialize() == 0;
    if (!hasStarted) throw std::runtime_error("cannot start the network library");
}

std::vector<std::size_t> waitUntilReadable(std::span<const int> sockets, Time longest) {
    longest = std::max(longest, Time{0});
    std::vector<pollfd> watched;
    watched.reserve(sockets.size());
    for (const int socket : sockets) watched.push_back({.fd = socket, .events = POLLIN});
    const auto seconds = std::chrono::floor<std::chrono::seconds>(longest);
    const timespec limit{seconds.count(), std::chrono::nanoseconds{longest - seconds}.count()};
    ppoll(watched.data(), watched.size(), &limit, nullptr);
    std::vector<std::size_t> readable;
    for (std::size_t index = 0; index < watched.size(); ++index) {
        if (watched[index].revents != 0) readable.push_back(index);
    }
    return readable;
}

std::size_t grantedReceiveBufferBytes(int socket) {
    int bytes = 0;
    socklen_t length = sizeof bytes;
    getsockopt(socket, SOL_SOCKET, SO_RCVBUF, &bytes, &length);
    return static_cast<std::size_t>(bytes);
}

}  // namespace seeker

#include "shared/platform/tcp.hpp"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

namespace seeker::tcp {

void claimPortAlone(SocketHandle listener) {
    const int yes = 1;
    setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
}

void lengthenQueue(SocketHandle listener) {
    listen(listener, SOMAXCONN);
}

void stopListening(SocketHandle listener) {
    shutdown(listener, SHUT_RDWR);
}

bool waitFor(SocketHandle socket, Direction direction, std::chrono::milliseconds longest) {
    pollfd wanted{.fd = socket, .events = direction == Direction::In ? short{POLLIN} : short{POLLOUT}};
    return poll(&wanted, 1, static_cast<int>(longest.count())) > 0;
}

std::ptrdiff_t receive(SocketHandle socket, std::span<char> buffer) {
    return recv(socket, buffer.data(), buffer.size(), MSG_DONTWAIT);
}

std::ptrdiff_t send(SocketHandle socket, std::string_view bytes) {
    return ::send(socket, bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
}

void finishSending(SocketHandle socket) {
    shutdown(socket, SHUT_WR);
}

void close(SocketHandle socket) {
    ::close(socket);
}

}  // namespace seeker::tcp

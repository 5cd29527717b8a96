#include "shared/platform/udp_socket.hpp"

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <bit>
#include <system_error>

namespace seeker {
namespace {

sockaddr toAddress(const Endpoint& endpoint) {
    return std::bit_cast<sockaddr>(
        sockaddr_in{.sin_family = AF_INET, .sin_port = htons(endpoint.port), .sin_addr = {endpoint.address}});
}

Endpoint toEndpoint(const sockaddr& address) {
    const auto internet = std::bit_cast<sockaddr_in>(address);
    return {internet.sin_addr.s_addr, ntohs(internet.sin_port)};
}

}  // namespace

UdpSocket::UdpSocket(const Endpoint& local)
    : handle_(socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0)) {
    if (handle_ < 0) throw std::system_error(lastSocketError(), "cannot open a socket");
    sockaddr address = toAddress(local);
    socklen_t length = sizeof address;
    if (bind(handle_, &address, length) != 0 || getsockname(handle_, &address, &length) != 0) {
        const std::error_code cause = lastSocketError();
        close(handle_);
        throw std::system_error(cause, "cannot listen on " + local.text());
    }
    local_ = toEndpoint(address);
    for (const int option : {SO_RCVBUF, SO_SNDBUF})
        setsockopt(handle_, SOL_SOCKET, option, &socketBufferBytes, sizeof socketBufferBytes);
}

UdpSocket::~UdpSocket() {
    close(handle_);
}

void UdpSocket::allowBroadcast() const {
    const int isAllowed = 1;
    if (setsockopt(handle_, SOL_SOCKET, SO_BROADCAST, &isAllowed, sizeof isAllowed) != 0)
        throw std::system_error(lastSocketError(), "cannot broadcast");
}

bool UdpSocket::send(const Endpoint& to, std::span<const std::uint8_t> bytes) const {
    const sockaddr address = toAddress(to);
    return sendto(handle_, bytes.data(), bytes.size(), 0, &address, sizeof address) >= 0;
}

std::optional<UdpSocket::Received> UdpSocket::receive(std::span<std::uint8_t> buffer) const {
    sockaddr from{};
    socklen_t length = sizeof from;
    const ssize_t count = recvfrom(handle_, buffer.data(), buffer.size(), 0, &from, &length);
    if (count < 0) return std::nullopt;
    return Received{toEndpoint(from), buffer.first(count)};
}

}  // namespace seeker

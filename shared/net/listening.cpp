#include "shared/net/listening.hpp"

#include "shared/content/input_error.hpp"

namespace seeker {

void throwCannotListen(const Endpoint& local, std::error_code cause) {
    const std::string failure = "cannot listen on " + local.text();
    if (cause == std::errc::address_not_available)
        throw InputError(failure + ": that is not an address of this machine");
    if (cause != std::errc::address_in_use) throw std::system_error(cause, failure);
    throw std::runtime_error(failure + ": the port is in use, perhaps by another server");
}

std::error_code whyCannotListen(const Endpoint& local) {
    try {
        const UdpSocket probe{local};
    } catch (const std::system_error& error) {
        return error.code();
    }
    // Whoever had it has let go since.
    return make_error_code(std::errc::address_in_use);
}

UdpSocket listenOn(const Endpoint& local) {
    try {
        return UdpSocket{local};
    } catch (const std::system_error& error) {
        throwCannotListen(local, error.code());
    }
}

}  // namespace seeker

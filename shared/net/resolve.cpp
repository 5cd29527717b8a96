#include "shared/net/resolve.hpp"

#include <fmt/format.h>

#include "shared/content/input_error.hpp"
#include "shared/content/values.hpp"
#include "shared/net/enet_library.hpp"

namespace seeker {
namespace {

std::uint16_t parsePort(std::string_view text) {
    try {
        return static_cast<std::uint16_t>(parseInteger(text, 1, UINT16_MAX));
    } catch (const InputError& error) {
        throw InputError(fmt::format("bad port: {}", error.what()));
    }
}

}  // namespace

Endpoint resolve(std::string_view hostAndPort) {
    const std::size_t colon = hostAndPort.find(':');
    if (colon != hostAndPort.rfind(':')) {
        throw InputError(
            fmt::format("expected HOST or HOST:PORT, not '{}' (IPv6 is not supported)", hostAndPort));
    }
    const bool hasPort = colon != std::string_view::npos;
    return resolve(std::string{hostAndPort.substr(0, colon)},
                   hasPort ? parsePort(hostAndPort.substr(colon + 1)) : defaultPort);
}

Endpoint resolve(const std::string& host, std::uint16_t port) {
    if (host.empty()) throw InputError("expected a host name or an IPv4 address, but it is empty");
    if (host.find(':') != std::string::npos) {
        throw InputError(fmt::format("expected a host name or an IPv4 address, not '{}'", host));
    }
    startEnet();
    ENetAddress found{};
    if (enet_address_set_host(&found, host.c_str()) != 0) {
        throw InputError(fmt::format("cannot find an IPv4 address for '{}'", host));
    }
    return {found.host, port};
}

Endpoint resolveListenAddress(const std::string& text, std::uint16_t examplePort) {
    const std::size_t colon = text.rfind(':');
    if (colon == std::string::npos) {
        throw InputError(
            fmt::format("expected ADDR:PORT, such as 127.0.0.1:{}, not {}", examplePort, inQuotes(text)));
    }
    const auto port = static_cast<std::uint16_t>(parseInteger(text.substr(colon + 1), 0, UINT16_MAX));
    return resolve(text.substr(0, colon), port);
}

}  // namespace seeker

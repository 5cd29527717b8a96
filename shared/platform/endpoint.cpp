#include "shared/platform/endpoint.hpp"

#include <fmt/format.h>

#include <array>
#include <bit>

namespace seeker {
namespace {

using Octets = std::array<std::uint8_t, 4>;

constexpr Octets loopbackOctets{127, 0, 0, 1};

}  // namespace

std::string Endpoint::addressText() const {
    const auto octets = std::bit_cast<Octets>(address);
    return fmt::format("{}.{}.{}.{}", octets[0], octets[1], octets[2], octets[3]);
}

std::string Endpoint::text() const {
    return fmt::format("{}:{}", addressText(), port);
}

bool Endpoint::isLoopback() const {
    return std::bit_cast<Octets>(address)[0] == loopbackOctets[0];
}

Endpoint localEndpointFor(const Endpoint& remote) {
    return {.address = remote.isLoopback() ? std::bit_cast<std::uint32_t>(loopbackOctets) : 0};
}

}  // namespace seeker

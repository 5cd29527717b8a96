#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace seeker {

inline constexpr std::uint16_t defaultPort = 28000;

/// An IPv4 address and a UDP port.
struct Endpoint {
    /// In network byte order.
    std::uint32_t address = 0;
    std::uint16_t port = defaultPort;

    /// "127.0.0.1".
    [[nodiscard]] std::string addressText() const;
    /// "127.0.0.1:28000".
    [[nodiscard]] std::string text() const;
    [[nodiscard]] bool isLoopback() const;

    friend bool operator==(const Endpoint&, const Endpoint&) = default;
};

/// Reads "HOST[:PORT]". Looking a name up may block for seconds. Throws InputError.
[[nodiscard]] Endpoint resolve(std::string_view hostAndPort);

/// The same for a name or address alone.
[[nodiscard]] Endpoint resolve(const std::string& host, std::uint16_t port);

}  // namespace seeker

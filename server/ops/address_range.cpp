#include "server/ops/address_range.hpp"

#include <fmt/core.h>

#include <cstdint>
#include <utility>

#include "shared/content/input_error.hpp"
#include "shared/content/values.hpp"
#include "shared/platform/sockets.hpp"

namespace seeker {
namespace {

constexpr int addressBits = 32;
/// A slip of the finger must not ban everyone.
constexpr int shortestPrefixBits = 8;

/// The text must be an address.
std::uint32_t numberOf(const std::string& address) {
    std::uint32_t number = 0;
    std::uint32_t octet = 0;
    for (const char letter : address) {
        if (letter == '.') number = (number | std::exchange(octet, 0)) << 8U;
        if (letter != '.') octet = octet * 10 + static_cast<std::uint32_t>(letter - '0');
    }
    return number | octet;
}

std::string spell(std::uint32_t address, int prefixBits) {
    const std::uint32_t first = address >> (addressBits - prefixBits) << (addressBits - prefixBits);
    return fmt::format("{}.{}.{}.{}{}", first >> 24U, first >> 16U & 255U, first >> 8U & 255U, first & 255U,
                       prefixBits == addressBits ? "" : fmt::format("/{}", prefixBits));
}

}  // namespace

std::optional<std::string> parseAddressRange(const std::string& text) {
    const std::size_t slash = text.find('/');
    const std::string address = text.substr(0, slash);
    if (!isIpv4Address(address)) return std::nullopt;
    if (slash == std::string::npos) return address;
    try {
        return spell(numberOf(address),
                     static_cast<int>(parseInteger(text.substr(slash + 1), shortestPrefixBits, addressBits)));
    } catch (const InputError& error) {
        throw InputError(fmt::format("the prefix of {}: {}", inQuotes(text), error.what()));
    }
}

std::vector<std::string> rangesHolding(const std::string& address) {
    std::vector<std::string> ranges{address};
    if (!isIpv4Address(address)) return ranges;
    for (int bits = addressBits - 1; bits >= shortestPrefixBits; --bits)
        ranges.push_back(spell(numberOf(address), bits));
    return ranges;
}

}  // namespace seeker

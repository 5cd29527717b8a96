#include "shared/platform/interfaces.hpp"

#include "shared/platform/windows/win32.hpp"
// After it, which they need.
#include <iphlpapi.h>

#include <bit>
#include <set>

namespace seeker {
namespace {

/// A linked list that starts at the first; the rest is its room.
std::vector<IP_ADAPTER_ADDRESSES> listAdapters() {
    std::vector<IP_ADAPTER_ADDRESSES> adapters;
    ULONG status = ERROR_BUFFER_OVERFLOW;
    for (ULONG bytes = 16'384; status == ERROR_BUFFER_OVERFLOW;) {
        adapters.assign(bytes / sizeof(IP_ADAPTER_ADDRESSES) + 1, {});
        status = GetAdaptersAddresses(
            AF_INET, GAA_FLAG_SKIP_ANYCAST | GAA_FLAG_SKIP_MULTICAST | GAA_FLAG_SKIP_DNS_SERVER, nullptr,
            adapters.data(), &bytes);
    }
    if (status != ERROR_SUCCESS && status != ERROR_NO_DATA)
        throw std::system_error(static_cast<int>(status), std::system_category(),
                                "cannot list the network interfaces");
    return adapters;
}

}  // namespace

std::vector<std::uint32_t> lanAddresses() {
    const std::vector<IP_ADAPTER_ADDRESSES> adapters = listAdapters();
    std::set<std::uint32_t> addresses;
    for (const IP_ADAPTER_ADDRESSES* adapter = adapters.data(); adapter != nullptr; adapter = adapter->Next) {
        if (adapter->OperStatus != IfOperStatusUp) continue;
        for (const auto* entry = adapter->FirstUnicastAddress; entry != nullptr; entry = entry->Next) {
            const std::uint32_t address =
                std::bit_cast<sockaddr_in>(*entry->Address.lpSockaddr).sin_addr.s_addr;
            addresses.insert(address);
            // 255.255.255.255 would leave by one interface alone.
            if (adapter->IfType != IF_TYPE_SOFTWARE_LOOPBACK && entry->OnLinkPrefixLength < 32)
                addresses.insert(address | htonl(UINT32_MAX >> entry->OnLinkPrefixLength));
        }
    }
    return {addresses.begin(), addresses.end()};
}

}  // namespace seeker

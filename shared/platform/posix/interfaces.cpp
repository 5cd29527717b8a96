#include "shared/platform/interfaces.hpp"

#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/in.h>
#include <sys/socket.h>

#include <bit>
#include <cerrno>
#include <memory>
#include <set>
#include <system_error>

namespace seeker {
namespace {

std::uint32_t numberOf(const sockaddr& address) {
    return std::bit_cast<sockaddr_in>(address).sin_addr.s_addr;
}

}  // namespace

std::vector<std::uint32_t> lanAddresses() {
    ifaddrs* first = nullptr;
    if (getifaddrs(&first) != 0)
        throw std::system_error(errno, std::generic_category(), "cannot list the network interfaces");
    const std::unique_ptr<ifaddrs, void (*)(ifaddrs*)> owner{first, freeifaddrs};

    std::set<std::uint32_t> addresses;
    for (const ifaddrs* entry = first; entry != nullptr; entry = entry->ifa_next) {
        const bool isIpv4 = entry->ifa_addr != nullptr && entry->ifa_addr->sa_family == AF_INET;
        if (!isIpv4 || (entry->ifa_flags & IFF_UP) == 0) continue;
        const std::uint32_t own = numberOf(*entry->ifa_addr);
        addresses.insert(own);
        // 255.255.255.255 would leave by the default route alone, and an address that was added by hand
        // often declares no broadcast address. The subnet's last address always works.
        if ((entry->ifa_flags & IFF_BROADCAST) != 0 && entry->ifa_netmask != nullptr)
            addresses.insert(own | ~numberOf(*entry->ifa_netmask));
    }
    return {addresses.begin(), addresses.end()};
}

}  // namespace seeker

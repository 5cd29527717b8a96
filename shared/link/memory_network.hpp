#pragma once

#include <functional>
#include <memory>

#include "shared/link/link_spec.hpp"
#include "shared/net/transport.hpp"

namespace seeker {

/// One server and its clients joined by emulated links, in whatever time their callers pass in.
/// The same seed and calls give the same deliveries. It must outlive the transports that it hands out.
class MemoryNetwork {
public:
    /// Sees each datagram as it is sent, before the link does; returns false to lose it.
    using DatagramFilter = std::function<bool(PeerId client, bool isDown, std::span<const std::uint8_t>)>;

    explicit MemoryNetwork(std::uint64_t seed);
    ~MemoryNetwork();

    [[nodiscard]] Transport& server();
    /// A new client. Clients are numbered from 1 in the order of these calls; that is their PeerId on both
    /// sides.
    [[nodiscard]] std::unique_ptr<Transport> connect(const LinkSpec& link);
    /// Packets already under way keep their arrival times.
    void setLink(PeerId client, const LinkSpec& link);
    void setFilter(DatagramFilter filter);
    /// The bytes offered to one client's link, lost or not: `bytesSent` down, `bytesReceived` up.
    [[nodiscard]] Traffic offered(PeerId client) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace seeker

#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "server/host/host_options.hpp"
#include "server/match/match.hpp"
#include "shared/net/transport.hpp"

namespace seeker {

/// Since the host began.
struct HostTotals {
    std::uint64_t ticks = 0;
    /// Live projectiles, summed over ticks.
    std::uint64_t projectileTicks = 0;
    std::uint64_t desyncs = 0;
    /// Malformed or out of place, and dropped.
    std::uint64_t refusedPackets = 0;
};

/// Admits players, and steps the match and its replication. Its owner supplies time and a transport.
class Host {
public:
    /// Hears of joins, refusals and leaves, a line each.
    using Log = std::function<void(const std::string&)>;

    /// The transport must outlive the host.
    Host(HostOptions options, std::shared_ptr<const Arena> arena, Transport& transport, Log log = {});
    ~Host();

    /// Takes in what has arrived. Call it whenever the transport has news, and before each tick.
    void receive(Time now);
    /// One step of the match, and the updates that follow from it, flushed.
    void tick(Time now);
    /// Tells everyone why, and starts to close. Keep calling receive() until connectionCount() is 0.
    void shutDown(Time now, const std::string& reason);

    [[nodiscard]] Match& match();
    [[nodiscard]] const HostTotals& totals() const;
    [[nodiscard]] std::size_t connectionCount() const;
};

}  // namespace seeker

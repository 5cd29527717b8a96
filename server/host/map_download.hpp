#pragma once

#include "server/host/download_pacer.hpp"
#include "shared/net/transport.hpp"

namespace seeker {

/// One client's way through a packed map.
class MapDownload {
public:
    /// Sends the pieces that the pace allows. Call it on every tick, with the same map.
    void send(std::span<const std::uint8_t> packed, Transport& transport, PeerId peer, Time now);

private:
    std::size_t sentBytes_ = 0;
    DownloadPacer pacer_;
};

}  // namespace seeker

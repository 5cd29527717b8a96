#include "server/host/map_download.hpp"

#include "shared/protocol/messages.hpp"

namespace seeker {

void MapDownload::send(std::span<const std::uint8_t> packed, Transport& transport, PeerId peer, Time now) {
    pacer_.update(sentBytes_, transport.reliableBacklog(peer), now);
    while (sentBytes_ < packed.size() && transport.reliableBacklog(peer) < pacer_.windowBytes()) {
        const auto rest = packed.subspan(sentBytes_);
        const auto piece = rest.first(std::min(mapPieceBytes, rest.size()));
        transport.send(peer, Delivery::Reliable, encodeMessage(MapPiece{{piece.begin(), piece.end()}}));
        sentBytes_ += piece.size();
    }
}

}  // namespace seeker

#include "client/session/arena_download.hpp"

#include "shared/content/player_text.hpp"
#include "shared/protocol/map_packing.hpp"

namespace seeker {

bool ArenaDownload::add(const MapPiece& piece) {
    if (packed_.size() + piece.bytes.size() > setup_.packedBytes) return false;
    packed_.insert(packed_.end(), piece.bytes.begin(), piece.bytes.end());
    return true;
}

std::shared_ptr<const Arena> ArenaDownload::unpack() const {
    std::optional<Terrain> terrain = unpackHeights(setup_.shape, packed_);
    if (!terrain) return nullptr;
    std::vector<Weapon> weapons = setup_.weapons;
    for (Weapon& weapon : weapons) weapon.name = cleanText(weapon.name, maxWeaponNameBytes);
    return std::make_shared<const Arena>(cleanText(setup_.mapName, maxNameCharacters), std::move(*terrain),
                                         weapons, setup_.tickMs);
}

}  // namespace seeker

// Every shape in the game, painted in greys into one texture and tinted when drawn. Noses point up.
#pragma once

#include "client/view/geometry.hpp"
#include "client/view/image.hpp"
#include "shared/sim/props.hpp"
#include "shared/sim/weapon.hpp"

namespace seeker {

enum class Sprite : std::uint8_t {
    Solid,
    Glow,
    Ring,
    Puff,
    OwnShip,
    Ship,
    TurretBase,
    TurretGun,
    Guided,
    Skimmer,
    HeatSeeker,
    Shell,
    Bolt,
    Disc,
    Diamond,
    Needle,
    Boomerang,
    TwinBoom,
    Plank,
    Saucer,
    Reticle,
    Pennant,
    Cross,
    Arrow,
};

inline constexpr int spriteSidePx = 128;
inline constexpr int spritesPerRow = 8;

/// The top left corner of a sprite in the atlas.
[[nodiscard]] inline Point atlasCorner(Sprite sprite) {
    const int index = static_cast<int>(sprite);
    return Point{sf::Vector2i{index % spritesPerRow, index / spritesPerRow} * spriteSidePx};
}

[[nodiscard]] Image paintAtlas();

/// A team's mark, for those who cannot tell it by its colour.
[[nodiscard]] inline Sprite badgeOf(Team team) {
    return team == Team::Blue ? Sprite::Disc : Sprite::Diamond;
}

/// How a body looks. Without teams each enemy has a look of its own, which differs in shape from those in the
/// five slots before it, so that colour is never the only mark.
struct Livery {
    Sprite hull = Sprite::Ship;
    Colour colour;
};

[[nodiscard]] Livery liveryOf(BodyKind kind, Team team, Slot slot, bool isOwn);
[[nodiscard]] Livery liveryOf(PickupKind kind);

/// The shape of the weapon's family. Where families combine, the one that most decides how to dodge it wins.
[[nodiscard]] Sprite spriteOf(const Weapon& weapon);

}  // namespace seeker

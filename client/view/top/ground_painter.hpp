#pragma once

#include <SFML/Graphics/RenderTarget.hpp>
#include <SFML/Graphics/Texture.hpp>
#include <list>

#include "client/view/top/relief.hpp"
#include "client/view/top/top_camera.hpp"

namespace seeker {

/// Draws one terrain, and keeps the tiles around the camera as textures. It needs a display.
class GroundPainter {
public:
    /// The terrain must outlive the painter.
    explicit GroundPainter(const Terrain& terrain) : terrain_(terrain) {}

    void draw(sf::RenderTarget& target, const TopCamera& camera);
    /// The whole map, in the south-west corner of the square if it is not square itself.
    void drawWhole(sf::RenderTarget& target, Box square);

private:
    struct Tile {
        TileId id;
        int sidePx = 0;
        sf::Texture texture;
    };

    void updateTiles(const TopCamera& camera);
    void paint(Tile& tile, float tileM, int sidePx) const;

    const Terrain& terrain_;
    float metresPerPixel_ = 0;
    std::list<Tile> tiles_;
    Tile whole_;
};

}  // namespace seeker

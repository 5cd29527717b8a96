#include "client/view/ground_painter.hpp"

#include <algorithm>
#include <array>

namespace seeker {
namespace {

/// The tiles that touch what the camera sees, with a margin.
std::vector<TileId> tilesAround(const Camera& camera, float tileM, float marginM) {
    const SceneRequest area = camera.area(marginM);
    const auto tileOf = [tileM](float metres) { return static_cast<int>(std::floor(metres / tileM)); };
    std::vector<TileId> tiles;
    for (int north = tileOf(area.centre.y - area.halfDepthM);
         north <= tileOf(area.centre.y + area.halfDepthM); ++north) {
        for (int east = tileOf(area.centre.x - area.halfWidthM);
             east <= tileOf(area.centre.x + area.halfWidthM); ++east) {
            tiles.push_back({east, north});
        }
    }
    return tiles;
}

/// In steps, so that dragging the window's edge seldom repaints the ground; bounded, for very large windows.
float resolutionFor(const Camera& camera) {
    return std::max(std::round(8 / camera.pixelsPerMetre()), 4.F) / 8;
}

}  // namespace

bool GroundPainter::has(TileId id) const {
    return std::ranges::find(tiles_, id, &Tile::id) != tiles_.end();
}

void GroundPainter::paint(TileId id) {
    const Image image = paintTile(terrain_, id, metresPerPixel_);
    Tile& tile = tiles_.emplace_back();
    tile.id = id;
    tile.texture.create(image.side, image.side);
    tile.texture.update(image.bytes.data());
    tile.texture.setSmooth(true);
}

void GroundPainter::draw(sf::RenderTarget& target, const Camera& camera) {
    if (resolutionFor(camera) != metresPerPixel_) tiles_.clear();
    metresPerPixel_ = resolutionFor(camera);
    const float tileM = tileSidePx * metresPerPixel_;

    const std::vector<TileId> kept = tilesAround(camera, tileM, 2 * tileM);
    tiles_.remove_if([&](const Tile& tile) { return std::ranges::find(kept, tile.id) == kept.end(); });
    for (const TileId id : tilesAround(camera, tileM, 0)) {
        if (!has(id)) paint(id);
    }
    // One tile ahead in each frame, or a whole row would fall due at once.
    const std::vector<TileId> near = tilesAround(camera, tileM, tileM / 2);
    const auto missing = std::ranges::find_if(near, [this](TileId id) { return !has(id); });
    if (missing != near.end()) paint(*missing);

    for (const Tile& tile : tiles_) {
        const auto corner = [&](int east, int north) {
            const Vec3 inTiles{static_cast<float>(tile.id.east + east),
                               static_cast<float>(tile.id.north + north), 0};
            const sf::Vector2i texel{1 + east * tileSidePx, 1 + (1 - north) * tileSidePx};
            return sf::Vertex{camera.toScreen(inTiles * tileM), Point{texel}};
        };
        const std::array corners{corner(0, 0), corner(1, 0), corner(0, 1), corner(1, 1)};
        target.draw(corners.data(), corners.size(), sf::TriangleStrip,
                    {sf::BlendNone, {}, &tile.texture, nullptr});
    }
}

}  // namespace seeker

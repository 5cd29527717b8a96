#include "client/view/ground_painter.hpp"

#include <algorithm>
#include <array>
#include <span>

namespace seeker {
namespace {

// A windowful of tiles takes many frames' time to paint. So each starts as a draft, and those nearest the
// middle are finished first. In flight that happens before they come into view.
constexpr int draftSidePx = tileSidePx / 4;
constexpr std::size_t finishedPerFrame = 2;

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

void GroundPainter::paint(Tile& tile, int sidePx) const {
    const Image image =
        paintTile(terrain_, tile.id, metresPerPixel_ * tileSidePx / static_cast<float>(sidePx), sidePx);
    tile.sidePx = sidePx;
    tile.texture.create(image.side, image.side);
    tile.texture.update(image.bytes.data());
    tile.texture.setSmooth(true);
}

void GroundPainter::updateTiles(const Camera& camera) {
    if (resolutionFor(camera) != metresPerPixel_) tiles_.clear();
    metresPerPixel_ = resolutionFor(camera);
    const float tileM = tileSidePx * metresPerPixel_;

    const std::vector<TileId> kept = tilesAround(camera, tileM, 2 * tileM);
    tiles_.remove_if([&](const Tile& tile) { return std::ranges::find(kept, tile.id) == kept.end(); });
    for (const TileId id : tilesAround(camera, tileM, tileM / 2)) {
        if (std::ranges::find(tiles_, id, &Tile::id) != tiles_.end()) continue;
        tiles_.emplace_back().id = id;
        paint(tiles_.back(), draftSidePx);
    }

    std::vector<Tile*> drafts;
    for (Tile& tile : tiles_) {
        if (tile.sidePx == draftSidePx) drafts.push_back(&tile);
    }
    std::ranges::sort(drafts, {}, [&](const Tile* tile) {
        return std::hypot((static_cast<float>(tile->id.east) + 0.5F) * tileM - camera.centre().x,
                          (static_cast<float>(tile->id.north) + 0.5F) * tileM - camera.centre().y);
    });
    for (Tile* tile : std::span{drafts}.first(std::min(drafts.size(), finishedPerFrame)))
        paint(*tile, tileSidePx);
}

void GroundPainter::draw(sf::RenderTarget& target, const Camera& camera) {
    updateTiles(camera);
    const float tileM = tileSidePx * metresPerPixel_;
    for (const Tile& tile : tiles_) {
        const auto corner = [&](int east, int north) {
            const Vec3 inTiles{static_cast<float>(tile.id.east + east),
                               static_cast<float>(tile.id.north + north), 0};
            const sf::Vector2i texel{1 + east * tile.sidePx, 1 + (1 - north) * tile.sidePx};
            return sf::Vertex{camera.toScreen(inTiles * tileM), Point{texel}};
        };
        const std::array corners{corner(0, 0), corner(1, 0), corner(0, 1), corner(1, 1)};
        target.draw(corners.data(), corners.size(), sf::TriangleStrip,
                    {sf::BlendNone, {}, &tile.texture, nullptr});
    }
}

}  // namespace seeker

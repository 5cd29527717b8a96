#include "client/view/top/ground_painter.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "client/media/sfml_versions.hpp"

namespace seeker {
namespace {

// A windowful of tiles takes many frames' time to paint. So each starts as a draft, and those nearest the
// middle are finished first. In flight that happens before they come into view.
constexpr int draftSidePx = tileSidePx / 4;
constexpr std::size_t finishedPerFrame = 2;

/// The tiles that touch what the camera sees, with a margin.
std::vector<TileId> tilesAround(const TopCamera& camera, float tileM, float marginM) {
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

/// In steps, so that zooming, or dragging the window's edge, seldom repaints the ground; bounded, for very
/// large windows.
float resolutionFor(const TopCamera& camera) {
    const float unzoomed = std::max(std::round(8 * camera.zoom() / camera.pixelsPerMetre()), 4.F) / 8;
    return camera.zoom() < 0.7F ? 2 * unzoomed : unzoomed;
}

/// Without its border. The corners go clockwise from the north-west.
void drawTile(sf::RenderTarget& target, const sf::Texture& texture, const std::array<Point, 4>& corners) {
    const Point size{texture.getSize()};
    const auto texels = Box{0, 0, size.x, size.y}.inset(1).corners();
    std::array<sf::Vertex, 4> vertices;
    for (int index = 0; index < 4; ++index)
        vertices[index] = {corners[index], sf::Color::White, texels[index]};
    sf::RenderStates opaque{&texture};
    opaque.blendMode = sf::BlendNone;
    target.draw(vertices.data(), vertices.size(), sf::PrimitiveType::TriangleFan, opaque);
}

}  // namespace

void GroundPainter::paint(Tile& tile, float tileM, int sidePx) const {
    const Image image = paintTile(terrain_, tile.id, tileM / static_cast<float>(sidePx), sidePx);
    tile.sidePx = sidePx;
    if (!resizeTexture(tile.texture, image.sizePx())) return;
    tile.texture.update(image.bytes.data());
    tile.texture.setSmooth(true);
}

void GroundPainter::updateTiles(const TopCamera& camera) {
    if (resolutionFor(camera) != metresPerPixel_) tiles_.clear();
    metresPerPixel_ = resolutionFor(camera);
    const float tileM = tileSidePx * metresPerPixel_;

    const std::vector<TileId> kept = tilesAround(camera, tileM, 2 * tileM);
    tiles_.remove_if([&](const Tile& tile) { return std::ranges::find(kept, tile.id) == kept.end(); });
    for (const TileId id : tilesAround(camera, tileM, tileM / 2)) {
        if (std::ranges::find(tiles_, id, &Tile::id) != tiles_.end()) continue;
        tiles_.emplace_back().id = id;
        paint(tiles_.back(), tileM, draftSidePx);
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
        paint(*tile, tileM, tileSidePx);
}

void GroundPainter::draw(sf::RenderTarget& target, const TopCamera& camera) {
    updateTiles(camera);
    const float tileM = tileSidePx * metresPerPixel_;
    for (const Tile& tile : tiles_) {
        const auto corner = [&](int east, int north) {
            return camera.toScreen(
                Vec3{static_cast<float>(tile.id.east + east), static_cast<float>(tile.id.north + north), 0} *
                tileM);
        };
        drawTile(target, tile.texture, {corner(0, 1), corner(1, 1), corner(1, 0), corner(0, 0)});
    }
}

void GroundPainter::drawWhole(sf::RenderTarget& target, Box square) {
    if (whole_.sidePx == 0) paint(whole_, std::max(terrain_.widthM(), terrain_.depthM()), 2 * tileSidePx);
    drawTile(target, whole_.texture, square.corners());
}

}  // namespace seeker

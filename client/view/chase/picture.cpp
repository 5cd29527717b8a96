#include "client/view/chase/picture.hpp"

namespace seeker {
namespace {

constexpr float spriteSide = spriteSidePx;
constexpr float ghostOpacity = 0.42F;

Picture::Vertex plainVertex(Vec3 position, ColourBytes colour) {
    const Point texel = atlasCorner(Sprite::Solid);
    return {position, texel.x + spriteSide / 2, texel.y + spriteSide / 2, colour};
}

/// Clockwise from the sprite's top left.
void addSprite(std::vector<Picture::Vertex>& list, Sprite shape, const std::array<Vec3, 4>& corners,
               Colour tint) {
    const Point texel = atlasCorner(shape);
    const ColourBytes colour = toBytes(tint);
    list.insert(list.end(), {{corners[0], texel.x, texel.y, colour},
                             {corners[1], texel.x + spriteSide, texel.y, colour},
                             {corners[2], texel.x + spriteSide, texel.y + spriteSide, colour},
                             {corners[3], texel.x, texel.y + spriteSide, colour}});
}

std::array<Vec3, 4> squareAbout(Vec3 centre, Vec3 right, Vec3 up) {
    return {centre - right + up, centre + right + up, centre + right - up, centre - right - up};
}

}  // namespace

void Picture::begin(const Lens& through) {
    lens = through;
    for (std::vector<Vertex>* list : {&solids, &ghosts, &marks, &glows}) list->clear();
}

void Picture::ghost(Sprite shape, const Placing& placing, Colour colour) {
    addModel(ghosts, shape, placing, colour.faded(ghostOpacity));
}

void Picture::addModel(std::vector<Vertex>& list, Sprite shape, const Placing& placing, Colour colour) const {
    const Vec3 towardEye = lens.eye() - placing.position;
    const Axes& axes = placing.axes;
    for (const Facet& facet : modelOf(shape)) {
        std::array<Vec3, 3> offsets;
        std::ranges::transform(facet.corners, offsets.begin(),
                               [&](Vec3 corner) { return axes.toWorld(corner * placing.radiusM); });
        // Whichever side can be seen is the outside.
        Vec3 normal = axes.toWorld(facet.normal);
        if (dot(normal, towardEye - offsets[0]) < 0) normal = normal * -1;
        const Colour paint =
            mix(colour.lit(facet.light), palette::white.faded(colour.alpha), facet.whiteness);
        // Half its own colour stays in the shade, so that a ship can be told against the sun.
        const ColourBytes lit = toBytes(mix(paint, inDaylight(paint, normal).lit(0.78F), 0.72F));
        for (const Vec3 offset : offsets) list.push_back(plainVertex(placing.position + offset, lit));
    }
}

void Picture::addBillboard(std::vector<Vertex>& list, Sprite shape, Vec3 centre, float radiusM,
                           Colour tint) const {
    addSprite(list, shape, squareAbout(centre, lens.axes().right * radiusM, lens.axes().up * radiusM), tint);
}

float Picture::nearFade(Vec3 position, float sizeM) const {
    return std::clamp(lens.depthOf(position) / (2 * sizeM + 6) - 1, 0.F, 1.F);
}

void Picture::glow(Sprite shape, Vec3 centre, float radiusM, Colour tint) {
    const float fade = nearFade(centre, radiusM);
    if (fade == 0 || !lens.seesBall(centre, radiusM)) return;
    // Its near side is drawn, so that the ground does not cut it in half.
    const float nearer = 1 - 0.6F * radiusM / lens.depthOf(centre);
    addBillboard(glows, shape, lerp(lens.eye(), centre, nearer), radiusM * nearer, tint.faded(fade));
}

void Picture::ribbon(Vec3 from, Vec3 to, float widthM, Colour fromColour, Colour toColour) {
    const Vec3 across = cross(to - from, to - lens.eye());
    if (length(across) == 0 || !lens.seesBall(to, distance(from, to) + widthM)) return;
    const Vec3 side = across * (widthM / length(across));
    const Vec3 firstSide = from == ribbonEnd_ && dot(side, ribbonSide_) > 0 ? ribbonSide_ : side;
    ribbonEnd_ = to;
    ribbonSide_ = side;
    const Point texel = atlasCorner(Sprite::Glow) + Point{0, spriteSide / 2};
    const ColourBytes start = toBytes(fromColour.faded(nearFade(from, 4 * widthM)));
    const ColourBytes end = toBytes(toColour.faded(nearFade(to, 4 * widthM)));
    glows.insert(glows.end(), {{from - firstSide, texel.x, texel.y, start},
                               {from + firstSide, texel.x + spriteSide, texel.y, start},
                               {to + side, texel.x + spriteSide, texel.y, end},
                               {to - side, texel.x, texel.y, end}});
}

void Picture::sheet(const std::array<Vec3, 4>& corners, Colour first, Colour second) {
    for (std::size_t corner = 0; corner < corners.size(); ++corner)
        glows.push_back(plainVertex(corners.at(corner), toBytes(corner < 2 ? first : second)));
}

void Picture::decal(Sprite shape, const Terrain& terrain, const Placing& placing, Colour tint) {
    const auto onGround = [&terrain](Vec3 at) { return Vec3{at.x, at.y, terrain.heightAt(at.x, at.y)}; };
    if (!lens.seesBall(onGround(placing.position), 2 * placing.radiusM)) return;
    std::array corners = squareAbout(placing.position, placing.axes.right * placing.radiusM,
                                     placing.axes.forward * placing.radiusM);
    for (Vec3& corner : corners) corner = clearOfGround(onGround(corner));
    addSprite(glows, shape, corners, tint);
}

Vec3 Picture::clearOfGround(Vec3 position) const {
    return lerp(lens.eye(), position, 0.94F);
}

}  // namespace seeker

#include "client/view/painter.hpp"

#include <stdexcept>
#include <tuple>

#include "client/media/sfml_versions.hpp"
#include "client/view/text.hpp"
#include "client/view/typefaces.hpp"

namespace seeker {
namespace {

constexpr float capitalHeightShare = 0.73F;

}  // namespace

Painter::Painter() {
    const Image image = paintAtlas();
    if (!resizeTexture(atlas_, image.sizePx()))
        throw std::runtime_error{"the graphics driver would not load the game's sprites"};
    atlas_.update(image.bytes.data());
    atlas_.setSmooth(true);
    // Without mipmaps, small sprites are only rougher.
    std::ignore = atlas_.generateMipmap();
}

void Painter::draw(sf::RenderTarget& target, const DrawList& list) {
    sf::RenderStates premultiplied{&atlas_};
    premultiplied.blendMode = {sf::BlendMode::Factor::One, sf::BlendMode::Factor::OneMinusSrcAlpha};
    target.draw(list.vertices().data(), list.vertices().size(), sf::PrimitiveType::Triangles, premultiplied);

    for (const Label& label : list.labels()) layOut(label);
    for (auto& [page, glyphs] : glyphsByFontAndSize_) {
        target.draw(glyphs.data(), glyphs.size(), sf::PrimitiveType::Triangles,
                    &page.first->getTexture(page.second));
        glyphs.clear();
    }
}

const sf::Font& Painter::fontWith(char32_t character) {
    const std::string_view file = typefaceFor(character).file;
    const auto [font, isNew] = fonts_.try_emplace(file.data());
    // One that will not open draws nothing.
    if (isNew) std::ignore = openFont(font->second, file);
    return font->second;
}

void Painter::layOut(const Label& label) {
    const std::u32string text = shortenedTo(label.maxWidthPx, fromUtf8(label.text), [&](char32_t character) {
        return advancePx(character, label.sizePx);
    });
    const float width = widthPx(text, label.sizePx);
    const float shareLeftOfAnchor = static_cast<float>(label.align) / 2;
    const Point pen{std::round(label.at.x - width * shareLeftOfAnchor),
                    std::round(label.at.y + label.sizePx * capitalHeightShare / 2)};
    const unsigned size = wholeSize(label.sizePx);
    addGlyphs(text, size, pen + Point{1, 1}, palette::black.faded(0.75F * label.colour.alpha));
    addGlyphs(text, size, pen, label.colour);
}

void Painter::addGlyphs(std::u32string_view text, unsigned size, Point pen, Colour colour) {
    if (colour.alpha <= 0) return;
    // SFML's glyphs are not multiplied by their alpha.
    const sf::Color tint = toSfml(colour.lit(1 / colour.alpha));
    for (const char32_t character : text) {
        const sf::Font& font = fontWith(character);
        std::vector<sf::Vertex>& vertices = glyphsByFontAndSize_[{&font, size}];
        const sf::Glyph& glyph = font.getGlyph(character, size, false);
        const sf::FloatRect texels{glyph.textureRect};
        const Point sizePx = sizeOf(texels);
        const Point glyphCorner = pen + cornerOf(glyph.bounds);
        const Point texelCorner = cornerOf(texels);
        for (const Point corner : {Point{0, 0}, {1, 0}, {0, 1}, {0, 1}, {1, 0}, {1, 1}}) {
            const Point offset{corner.x * sizePx.x, corner.y * sizePx.y};
            vertices.push_back({glyphCorner + offset, tint, texelCorner + offset});
        }
        pen.x += advancePx(character, static_cast<float>(size));
    }
}

}  // namespace seeker

#pragma once

#include <SFML/Graphics/Font.hpp>
#include <SFML/Graphics/RenderTarget.hpp>
#include <map>

#include "client/view/draw_list.hpp"

namespace seeker {

/// Puts draw lists on the screen: one call for the triangles, and one for each font and size of text. It
/// needs a display.
class Painter {
public:
    Painter();

    void draw(sf::RenderTarget& target, const DrawList& list);
    [[nodiscard]] const sf::Texture& atlas() const { return atlas_; }

private:
    [[nodiscard]] const sf::Font& fontWith(char32_t character);
    void layOut(const Label& label);
    void addGlyphs(std::u32string_view text, unsigned size, Point pen, Colour colour);

    sf::Texture atlas_;
    /// By the bytes of their files.
    std::map<const char*, sf::Font> fonts_;
    std::map<std::pair<const sf::Font*, unsigned>, std::vector<sf::Vertex>> glyphsByFontAndSize_;
};

}  // namespace seeker

#pragma once

#include <SFML/Graphics/Font.hpp>
#include <SFML/Graphics/RenderTarget.hpp>
#include <map>

#include "client/view/draw_list.hpp"

namespace seeker {

/// Puts draw lists on the screen: one call for the triangles, and one for each size of text. It needs a
/// display.
class Painter {
public:
    Painter();

    void draw(sf::RenderTarget& target, const DrawList& list);

private:
    void layOut(const Label& label);
    void addGlyphs(std::u32string_view text, unsigned size, Point pen, Colour colour);

    sf::Texture atlas_;
    sf::Font font_;
    std::map<unsigned, std::vector<sf::Vertex>> glyphsBySize_;
};

}  // namespace seeker

#pragma once

#include <SFML/Graphics/RenderTarget.hpp>
#include <SFML/Graphics/Shader.hpp>
#include <SFML/Graphics/Texture.hpp>

#include "client/view/chase/picture.hpp"

namespace seeker {

/// Puts pictures on the screen, with OpenGL 2.1. It needs the window to be open.
class ChasePainter {
public:
    ChasePainter();

    /// False if the graphics driver lacks the shaders or a depth buffer.
    [[nodiscard]] bool isUsable() const { return isUsable_; }
    /// Into the lens's frame. SFML can draw on afterwards.
    void draw(sf::RenderTarget& target, const Picture& picture, const sf::Texture& atlas);

private:
    void drawGround(const Picture& picture);
    void drawSky(const Lens& lens);
    void useSprites(float opacity);

    sf::Shader ground_;
    sf::Shader sky_;
    sf::Shader sprites_;
    sf::Texture grain_;
    bool isUsable_ = false;
};

}  // namespace seeker

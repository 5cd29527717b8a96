// Everything that SFML 2.5, 2.6 and 3 spell differently. Elsewhere, use only what they share.
#pragma once

#include <SFML/Graphics/Rect.hpp>
#include <SFML/System/Vector2.hpp>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "client/media/event.hpp"

namespace sf {
class Font;
class Sound;
class SoundBuffer;
class Texture;
class Window;
}  // namespace sf

namespace seeker {

enum class WindowKind : std::uint8_t { Framed, Borderless, FullScreen };

[[nodiscard]] sf::Vector2u desktopSizePx();
/// FullScreen keeps the desktop's mode, whatever the size. With `samples` over 1, edges are smoothed if the
/// driver can.
void openWindow(sf::Window& window, sf::Vector2u sizePx, const char* title, WindowKind kind,
                unsigned samples);

/// As the system knows it.
[[nodiscard]] std::uintptr_t handleOf(const sf::Window& window);

/// The next event that the game has a use for, if one is waiting.
[[nodiscard]] std::optional<Event> pollEvent(sf::Window& window);
[[nodiscard]] bool isKeyDown(Key key);

/// Leaves the pixels undefined. False if the graphics driver refuses.
[[nodiscard]] bool resizeTexture(sf::Texture& texture, sf::Vector2u sizePx);
/// The file's bytes must outlive the font.
[[nodiscard]] bool openFont(sf::Font& font, std::string_view file);
[[nodiscard]] sf::Vector2f cornerOf(const sf::FloatRect& area);
[[nodiscard]] sf::Vector2f sizeOf(const sf::FloatRect& area);

[[nodiscard]] bool loadMono(sf::SoundBuffer& buffer, std::span<const std::int16_t> samples,
                            unsigned samplesPerS);
void playInLoop(sf::Sound& sound);

}  // namespace seeker

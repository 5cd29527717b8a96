#include "client/media/sfml_versions.hpp"

#include <SFML/Audio/Sound.hpp>
#include <SFML/Audio/SoundBuffer.hpp>
#include <SFML/Config.hpp>
#include <SFML/Graphics/Font.hpp>
#include <SFML/Graphics/Texture.hpp>
#include <SFML/Window/Event.hpp>
#include <SFML/Window/VideoMode.hpp>
#include <SFML/Window/Window.hpp>
#include <bit>

namespace seeker {
namespace {

constexpr unsigned depthBits = 24;

static_assert(keyCount == static_cast<int>(sf::Keyboard::KeyCount));
static_assert(static_cast<int>(Key::Escape) == static_cast<int>(sf::Keyboard::Key::Escape));
static_assert(static_cast<int>(Key::Space) == static_cast<int>(sf::Keyboard::Key::Space));
static_assert(static_cast<int>(Key::F1) == static_cast<int>(sf::Keyboard::Key::F1));
static_assert(mouseButtonCount == static_cast<int>(sf::Mouse::ButtonCount));
static_assert(padCount == sf::Joystick::Count && padButtonCount == sf::Joystick::ButtonCount);

// SFML passes on the sign that the system gives a hat, and Windows counts upwards.
#ifdef SFML_SYSTEM_WINDOWS
constexpr float hatDownSign = -1;
#else
constexpr float hatDownSign = 1;
#endif

template <class Keystroke>
Event keyEvent(Event::Type type, const Keystroke& stroke) {
    return {.type = type,
            .key = static_cast<Key>(stroke.code),
            .withControl = stroke.control,
            .withShift = stroke.shift,
            .withAlt = stroke.alt};
}

Event mouseEvent(Event::Type type, sf::Vector2i pointerPx, sf::Mouse::Button button = {}) {
    return {.type = type,
            .mouseButton = static_cast<MouseButton>(button),
            .xPx = pointerPx.x,
            .yPx = pointerPx.y};
}

Event wheelEvent(bool isVertical, float notches) {
    return {.type = Event::WheelScrolled,
            .notchesUp = isVertical ? notches : 0,
            .notchesLeft = isVertical ? 0 : notches};
}

template <class Press>
Event padButtonEvent(Event::Type type, const Press& press) {
    return {.type = type, .pad = press.joystickId, .padButton = press.button};
}

template <class Move>
std::optional<Event> padMoveEvent(const Move& move) {
    const auto along = [&move](PadAxis axis, float sign = 1) {
        return Event{.type = Event::PadMoved,
                     .pad = move.joystickId,
                     .padAxis = axis,
                     .tilt = sign * move.position / 100};
    };
    if (move.axis == sf::Joystick::Axis::X) return along(PadAxis::StickX);
    if (move.axis == sf::Joystick::Axis::Y) return along(PadAxis::StickY);
    if (move.axis == sf::Joystick::Axis::PovX) return along(PadAxis::HatX);
    if (move.axis == sf::Joystick::Axis::PovY) return along(PadAxis::HatY, hatDownSign);
    return std::nullopt;
}

std::optional<Event> translate(const sf::Event& event);

}  // namespace

bool isKeyDown(Key key) {
    return key != Key::Unknown && sf::Keyboard::isKeyPressed(static_cast<sf::Keyboard::Key>(key));
}

#if SFML_VERSION_MAJOR >= 3

namespace {

std::optional<Event> translate(const sf::Event& event) {
    using Sfml = sf::Event;
    if (event.is<Sfml::Closed>()) return Event{Event::Closed};
    if (event.is<Sfml::Resized>()) return Event{Event::Resized};
    if (event.is<Sfml::FocusLost>()) return Event{Event::LostFocus};
    if (event.is<Sfml::FocusGained>()) return Event{Event::GainedFocus};
    if (const auto* text = event.getIf<Sfml::TextEntered>()) return Event{Event::TextEntered, text->unicode};
    if (const auto* key = event.getIf<Sfml::KeyPressed>()) return keyEvent(Event::KeyPressed, *key);
    if (const auto* key = event.getIf<Sfml::KeyReleased>()) return keyEvent(Event::KeyReleased, *key);
    if (const auto* move = event.getIf<Sfml::MouseMoved>())
        return mouseEvent(Event::MouseMoved, move->position);
    if (const auto* click = event.getIf<Sfml::MouseButtonPressed>())
        return mouseEvent(Event::MouseButtonPressed, click->position, click->button);
    if (const auto* click = event.getIf<Sfml::MouseButtonReleased>())
        return mouseEvent(Event::MouseButtonReleased, click->position, click->button);
    if (const auto* scroll = event.getIf<Sfml::MouseWheelScrolled>())
        return wheelEvent(scroll->wheel == sf::Mouse::Wheel::Vertical, scroll->delta);
    if (const auto* press = event.getIf<Sfml::JoystickButtonPressed>())
        return padButtonEvent(Event::PadButtonPressed, *press);
    if (const auto* press = event.getIf<Sfml::JoystickButtonReleased>())
        return padButtonEvent(Event::PadButtonReleased, *press);
    if (const auto* move = event.getIf<Sfml::JoystickMoved>()) return padMoveEvent(*move);
    if (const auto* gone = event.getIf<Sfml::JoystickDisconnected>())
        return Event{.type = Event::PadDisconnected, .pad = gone->joystickId};
    return std::nullopt;
}

}  // namespace

std::optional<Event> pollEvent(sf::Window& window) {
    while (const std::optional<sf::Event> event = window.pollEvent()) {
        if (const auto ours = translate(*event)) return ours;
    }
    return std::nullopt;
}

sf::Vector2u desktopSizePx() {
    return sf::VideoMode::getDesktopMode().size;
}

std::uintptr_t handleOf(const sf::Window& window) {
    return std::bit_cast<std::uintptr_t>(window.getNativeHandle());
}

void openWindow(sf::Window& window, sf::Vector2u sizePx, const char* title, WindowKind kind,
                unsigned samples) {
    sf::VideoMode mode{sizePx};
    if (kind == WindowKind::FullScreen) mode = sf::VideoMode::getDesktopMode();
    window.create(mode, title, kind == WindowKind::Borderless ? sf::Style::None : sf::Style::Default,
                  kind == WindowKind::FullScreen ? sf::State::Fullscreen : sf::State::Windowed,
                  sf::ContextSettings{depthBits, 0, samples});
}

bool resizeTexture(sf::Texture& texture, sf::Vector2u sizePx) {
    return texture.resize(sizePx);
}

bool openFont(sf::Font& font, std::string_view file) {
    return font.openFromMemory(file.data(), file.size());
}

sf::Vector2f cornerOf(const sf::FloatRect& area) {
    return area.position;
}

sf::Vector2f sizeOf(const sf::FloatRect& area) {
    return area.size;
}

bool loadMono(sf::SoundBuffer& buffer, std::span<const std::int16_t> samples, unsigned samplesPerS) {
    return buffer.loadFromSamples(samples.data(), samples.size(), 1, samplesPerS, {sf::SoundChannel::Mono});
}

void playInLoop(sf::Sound& sound) {
    sound.setLooping(true);
    sound.play();
}

#else

namespace {

std::optional<Event> translate(const sf::Event& event) {
    using Sfml = sf::Event;
    const auto click = [&event](Event::Type type) {
        return mouseEvent(type, {event.mouseButton.x, event.mouseButton.y}, event.mouseButton.button);
    };
    // clang-format off
    switch (event.type) {
        case Sfml::Closed: return Event{Event::Closed};
        case Sfml::Resized: return Event{Event::Resized};
        case Sfml::LostFocus: return Event{Event::LostFocus};
        case Sfml::GainedFocus: return Event{Event::GainedFocus};
        case Sfml::TextEntered: return Event{Event::TextEntered, event.text.unicode};
        case Sfml::KeyPressed: return keyEvent(Event::KeyPressed, event.key);
        case Sfml::KeyReleased: return keyEvent(Event::KeyReleased, event.key);
        case Sfml::MouseMoved: return mouseEvent(Event::MouseMoved, {event.mouseMove.x, event.mouseMove.y});
        case Sfml::MouseButtonPressed: return click(Event::MouseButtonPressed);
        case Sfml::MouseButtonReleased: return click(Event::MouseButtonReleased);
        case Sfml::MouseWheelScrolled:
            return wheelEvent(event.mouseWheelScroll.wheel == sf::Mouse::VerticalWheel,
                              event.mouseWheelScroll.delta);
        case Sfml::JoystickButtonPressed:
            return padButtonEvent(Event::PadButtonPressed, event.joystickButton);
        case Sfml::JoystickButtonReleased:
            return padButtonEvent(Event::PadButtonReleased, event.joystickButton);
        case Sfml::JoystickMoved: return padMoveEvent(event.joystickMove);
        case Sfml::JoystickDisconnected:
            return Event{.type = Event::PadDisconnected, .pad = event.joystickConnect.joystickId};
        default: return std::nullopt;
    }
    // clang-format on
}

}  // namespace

std::optional<Event> pollEvent(sf::Window& window) {
    for (sf::Event event{}; window.pollEvent(event);) {
        if (const auto ours = translate(event)) return ours;
    }
    return std::nullopt;
}

sf::Vector2u desktopSizePx() {
    const sf::VideoMode desktop = sf::VideoMode::getDesktopMode();
    return {desktop.width, desktop.height};
}

std::uintptr_t handleOf(const sf::Window& window) {
    return std::bit_cast<std::uintptr_t>(window.getSystemHandle());
}

void openWindow(sf::Window& window, sf::Vector2u sizePx, const char* title, WindowKind kind,
                unsigned samples) {
    const sf::ContextSettings context{depthBits, 0, samples};
    if (kind == WindowKind::FullScreen) {
        window.create(sf::VideoMode::getDesktopMode(), title, sf::Style::Fullscreen, context);
    } else {
        window.create({sizePx.x, sizePx.y}, title,
                      kind == WindowKind::Borderless ? sf::Style::None : sf::Style::Default, context);
    }
}

bool resizeTexture(sf::Texture& texture, sf::Vector2u sizePx) {
    return texture.create(sizePx.x, sizePx.y);
}

bool openFont(sf::Font& font, std::string_view file) {
    return font.loadFromMemory(file.data(), file.size());
}

sf::Vector2f cornerOf(const sf::FloatRect& area) {
    return {area.left, area.top};
}

sf::Vector2f sizeOf(const sf::FloatRect& area) {
    return {area.width, area.height};
}

bool loadMono(sf::SoundBuffer& buffer, std::span<const std::int16_t> samples, unsigned samplesPerS) {
    return buffer.loadFromSamples(samples.data(), samples.size(), 1, samplesPerS);
}

void playInLoop(sf::Sound& sound) {
    sound.setLoop(true);
    sound.play();
}

#endif

}  // namespace seeker

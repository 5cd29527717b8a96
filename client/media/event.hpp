// What the window, keyboard, mouse and gamepads report, in terms that no version of SFML changes.
#pragma once

#include <cstdint>

namespace seeker {

// clang-format off
/// In SFML's order.
enum class Key : std::int8_t {
    Unknown = -1,
    A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
    Num0, Num1, Num2, Num3, Num4, Num5, Num6, Num7, Num8, Num9,
    Escape, LControl, LShift, LAlt, LSystem, RControl, RShift, RAlt, RSystem, Menu,
    LBracket, RBracket, Semicolon, Comma, Period, Apostrophe, Slash, Backslash, Grave, Equal, Hyphen,
    Space, Enter, Backspace, Tab, PageUp, PageDown, End, Home, Insert, Delete,
    Add, Subtract, Multiply, Divide, Left, Right, Up, Down,
    Numpad0, Numpad1, Numpad2, Numpad3, Numpad4, Numpad5, Numpad6, Numpad7, Numpad8, Numpad9,
    F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12, F13, F14, F15, Pause,
};
// clang-format on
inline constexpr int keyCount = static_cast<int>(Key::Pause) + 1;

/// In SFML's order, which is also ImGui's.
enum class MouseButton : std::uint8_t { Left, Right, Middle, Back, Forward };
inline constexpr int mouseButtonCount = static_cast<int>(MouseButton::Forward) + 1;

/// The left stick and the directional pad.
enum class PadAxis : std::uint8_t { StickX, StickY, HatX, HatY };
inline constexpr unsigned padAxisCount = static_cast<unsigned>(PadAxis::HatY) + 1;
inline constexpr unsigned padCount = 8;
inline constexpr unsigned padButtonCount = 32;

/// Only the fields that belong to its type mean anything.
struct Event {
    enum Type : std::uint8_t {
        Closed,
        Resized,
        LostFocus,
        GainedFocus,
        TextEntered,
        KeyPressed,
        KeyReleased,
        MouseMoved,
        MouseButtonPressed,
        MouseButtonReleased,
        WheelScrolled,
        PadButtonPressed,
        PadButtonReleased,
        PadMoved,
        PadDisconnected,
    };

    Type type = Closed;

    char32_t character = 0;
    /// What the layout calls it.
    Key key = Key::Unknown;
    /// What a US keyboard has in its place. Unknown stands for the same as `key`.
    Key place = Key::Unknown;
    bool withControl = false;
    bool withShift = false;
    bool withAlt = false;

    MouseButton mouseButton = MouseButton::Left;
    /// The pointer, when it moves or clicks.
    int xPx = 0;
    int yPx = 0;
    /// Touchpads scroll by parts of a notch.
    float notchesUp = 0;
    float notchesLeft = 0;

    unsigned pad = 0;
    unsigned padButton = 0;
    PadAxis padAxis = PadAxis::StickX;
    /// From −1 to 1, as on the screen: right and down.
    float tilt = 0;
};

}  // namespace seeker

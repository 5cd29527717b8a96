// Which key, mouse button or gamepad button does what. Esc is never bound: it always backs out.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>

#include "client/media/event.hpp"

namespace seeker {

enum class Action : std::uint8_t {
    TurnLeft,
    TurnRight,
    SpeedUp,
    Brake,
    Climb,
    Descend,
    Fire,
    Flare,
    NextLock,
    NextWeapon,
    PreviousWeapon,
    Weapon1,
    Weapon2,
    Weapon3,
    Weapon4,
    Weapon5,
    Weapon6,
    Weapon7,
    Weapon8,
    Weapon9,
    Scoreboard,
    Chat,
    ZoomIn,
    ZoomOut,
    FollowNext,
    FollowPrevious,
    FollowShipOrMissile,
};
inline constexpr std::size_t actionCount = static_cast<std::size_t>(Action::FollowShipOrMissile) + 1;

struct ActionInfo {
    Action action;
    /// Its key in settings files, so it never changes.
    std::string_view fileKey;
    std::string_view label;
};

/// Every action, in the order of the enumeration.
[[nodiscard]] std::span<const ActionInfo> allActions();

/// Nothing, a key or a mouse button.
using Button = std::variant<std::monostate, Key, MouseButton>;
/// A gamepad's button, counted from 0, or none.
using PadButton = std::optional<unsigned>;
/// It opens the menu, so it is never bound.
inline constexpr unsigned padStartButton = 7;

struct Binding {
    std::array<Button, 2> buttons;
    PadButton padButton;

    friend bool operator==(const Binding&, const Binding&) = default;
};

struct Bindings {
    /// The defaults.
    Bindings();

    [[nodiscard]] const Binding& operator[](Action action) const {
        return byAction[static_cast<std::size_t>(action)];
    }
    /// Puts the button in the action's place 0 or 1, and takes it from wherever else it was. Button{} empties
    /// the place. False, with nothing changed, for a reserved key or one that has no name.
    bool rebind(Action action, std::size_t place, Button button);
    /// The same for the gamepad.
    bool rebindPad(Action action, PadButton button);

    friend bool operator==(const Bindings&, const Bindings&) = default;

    std::array<Binding, actionCount> byAction;
    /// On, the ship follows the pointer whenever nothing else turns it. Off, it does so only from a click
    /// that fires until the next turn by key or stick.
    bool steersByMouse = false;
};

[[nodiscard]] const Bindings& defaultBindings();

/// Esc, and the keys of the net graph, the lab and full screen: F3, F4 and F11.
[[nodiscard]] bool isReserved(Button button);

/// For files and the screen alike: "A", "Left", "Space", "Mouse left"; empty for none.
[[nodiscard]] std::string buttonName(Button button);
/// Ignores letter case. Empty text is Button{}; a name that is unknown or reserved gives nothing.
[[nodiscard]] std::optional<Button> parseButton(std::string_view name);

/// "Pad 1" for button 0; empty for none.
[[nodiscard]] std::string padButtonName(PadButton button);
/// Ignores letter case. Empty text is PadButton{}; a name that is unknown or reserved gives nothing.
[[nodiscard]] std::optional<PadButton> parsePadButton(std::string_view name);

/// What the event presses; Button{} or PadButton{} if it is no such press.
[[nodiscard]] Button pressedButton(const Event& event);
[[nodiscard]] PadButton pressedPadButton(const Event& event);

}  // namespace seeker

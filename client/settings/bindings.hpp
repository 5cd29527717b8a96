// Which key, mouse button or gamepad button does what. Esc is never bound: it always backs out.
#pragma once

#include <array>
#include <cstdint>
#include <map>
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
    TeamChat,
    Ready,
    ChangeTeam,
    MatchPanel,
    ChangeView,
    LookBack,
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

/// The key that lies where a US keyboard has this one, whatever the layout calls it.
struct KeyPlace {
    Key onUs = Key::Unknown;

    friend bool operator==(KeyPlace, KeyPlace) = default;
};

/// What the layout prints on each such key. One that is left out is as on a US keyboard.
using KeyCaps = std::map<Key, std::string>;

/// Nothing, a key by its letter or its place, or a mouse button.
using Button = std::variant<std::monostate, Key, KeyPlace, MouseButton>;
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
    /// The action that has it, if any.
    [[nodiscard]] std::optional<Action> userOf(Button button) const;
    /// As rebind(), but the action that had the button, perhaps under the name `held`, gets what was in that
    /// place. Gives that action, if it is another.
    std::optional<Action> swapIn(Action action, std::size_t place, Button button, Button held,
                                 const KeyCaps& caps = {});
    std::optional<Action> swapInPad(Action action, PadButton button);

    /// The name under which the event's key or mouse button would be bound. A binding by letter beats one by
    /// place.
    [[nodiscard]] Button buttonOf(const Event& event) const;
    /// For the screen. Empty for none, and for a place whose key is bound by its letter.
    [[nodiscard]] std::string labelOf(Button button, const KeyCaps& caps) const;
    /// Whether it is such a place.
    [[nodiscard]] bool isBeaten(Button button, const KeyCaps& caps) const;
    /// Turns each such place into its letter, if that key is free. A file that names letters leaves the rest
    /// of its keys unsaid, and they must not be lost.
    void fitTo(const KeyCaps& caps);
    /// An action that has only such places.
    [[nodiscard]] std::optional<Action> firstLeftWithoutAKey(const KeyCaps& caps) const;

    friend bool operator==(const Bindings&, const Bindings&) = default;

    std::array<Binding, actionCount> byAction;
    /// On, the ship follows the pointer whenever nothing else turns it. Off, it does so only from a click
    /// that fires until the next turn by key or stick.
    bool steersByMouse = false;
};

[[nodiscard]] const Bindings& defaultBindings();

/// Esc, and the keys of the net graph, the lab and full screen: F3, F4 and F11.
[[nodiscard]] bool isReserved(Button button);

/// Whether layouts move it about: a letter, a digit or a mark.
[[nodiscard]] bool hasPlace(Key key);
/// The place of the event's key, if it has one; or else the key.
[[nodiscard]] Button placeOf(const Event& event);

/// For files: "A", "Position A", "Left", "Space", "Mouse left"; empty for none.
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

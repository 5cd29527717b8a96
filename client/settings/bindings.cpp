#include "client/settings/bindings.hpp"

#include <algorithm>
#include <vector>

#include "shared/content/names.hpp"

namespace seeker {
namespace {

using Keyboard = sf::Keyboard;
using Mouse = sf::Mouse;

constexpr std::array<ActionInfo, actionCount> actions{{
    {Action::TurnLeft, "turn_left", "Turn left"},
    {Action::TurnRight, "turn_right", "Turn right"},
    {Action::SpeedUp, "speed_up", "Speed up"},
    {Action::Brake, "brake", "Brake"},
    {Action::Climb, "climb", "Fly higher"},
    {Action::Descend, "descend", "Fly lower"},
    {Action::Fire, "fire", "Fire"},
    {Action::Flare, "flare", "Drop a flare"},
    {Action::NextLock, "next_target", "Next target"},
    {Action::NextWeapon, "next_weapon", "Next weapon"},
    {Action::PreviousWeapon, "previous_weapon", "Previous weapon"},
    {Action::Weapon1, "weapon_1", "Weapon 1"},
    {Action::Weapon2, "weapon_2", "Weapon 2"},
    {Action::Weapon3, "weapon_3", "Weapon 3"},
    {Action::Weapon4, "weapon_4", "Weapon 4"},
    {Action::Weapon5, "weapon_5", "Weapon 5"},
    {Action::Weapon6, "weapon_6", "Weapon 6"},
    {Action::Weapon7, "weapon_7", "Weapon 7"},
    {Action::Weapon8, "weapon_8", "Weapon 8"},
    {Action::Weapon9, "weapon_9", "Weapon 9"},
    {Action::Scoreboard, "scoreboard", "Scoreboard (hold)"},
    {Action::Chat, "chat", "Chat"},
    {Action::ZoomIn, "zoom_in", "Zoom in"},
    {Action::ZoomOut, "zoom_out", "Zoom out"},
    {Action::FollowNext, "follow_next", "Spectate: next"},
    {Action::FollowPrevious, "follow_previous", "Spectate: previous"},
    {Action::FollowShipOrMissile, "follow_ship_or_missile", "Spectate: ship or missile"},
}};

struct NamedButton {
    Button button;
    std::string name;
};

std::vector<NamedButton> nameButtons() {
    std::vector<NamedButton> named{
        {Button{}, ""},
        {Keyboard::Space, "Space"},
        {Keyboard::Enter, "Enter"},
        {Keyboard::Backspace, "Backspace"},
        {Keyboard::Tab, "Tab"},
        {Keyboard::Insert, "Insert"},
        {Keyboard::Delete, "Delete"},
        {Keyboard::Home, "Home"},
        {Keyboard::End, "End"},
        {Keyboard::Left, "Left"},
        {Keyboard::Right, "Right"},
        {Keyboard::Up, "Up"},
        {Keyboard::Down, "Down"},
        {Keyboard::Pause, "Pause"},
        {Keyboard::Menu, "Menu"},
        {Keyboard::Escape, "Escape"},
        {Keyboard::PageUp, "Page up"},
        {Keyboard::PageDown, "Page down"},
        {Keyboard::LControl, "Left Ctrl"},
        {Keyboard::LShift, "Left Shift"},
        {Keyboard::LAlt, "Left Alt"},
        {Keyboard::LSystem, "Left Super"},
        {Keyboard::RControl, "Right Ctrl"},
        {Keyboard::RShift, "Right Shift"},
        {Keyboard::RAlt, "Right Alt"},
        {Keyboard::RSystem, "Right Super"},
        {Keyboard::LBracket, "["},
        {Keyboard::RBracket, "]"},
        {Keyboard::Semicolon, ";"},
        {Keyboard::Comma, ","},
        {Keyboard::Period, "."},
        {Keyboard::Quote, "'"},
        {Keyboard::Slash, "/"},
        {Keyboard::Backslash, "\\"},
        {Keyboard::Tilde, "`"},
        {Keyboard::Equal, "="},
        {Keyboard::Hyphen, "-"},
        {Keyboard::Add, "Numpad +"},
        {Keyboard::Subtract, "Numpad -"},
        {Keyboard::Multiply, "Numpad *"},
        {Keyboard::Divide, "Numpad /"},
        {Mouse::Left, "Mouse left"},
        {Mouse::Right, "Mouse right"},
        {Mouse::Middle, "Mouse middle"},
        {Mouse::XButton1, "Mouse back"},
        {Mouse::XButton2, "Mouse forward"},
    };
    const auto add = [&named](Keyboard::Key first, int offset, std::string name) {
        named.push_back({static_cast<Keyboard::Key>(first + offset), std::move(name)});
    };
    for (char letter = 'A'; letter <= 'Z'; ++letter) add(Keyboard::A, letter - 'A', {letter});
    for (int digit = 0; digit <= 9; ++digit) {
        add(Keyboard::Num0, digit, std::to_string(digit));
        add(Keyboard::Numpad0, digit, "Numpad " + std::to_string(digit));
    }
    for (int number = 1; number <= 15; ++number) add(Keyboard::F1, number - 1, 'F' + std::to_string(number));
    return named;
}

const std::vector<NamedButton>& namedButtons() {
    static const std::vector<NamedButton> named = nameButtons();
    return named;
}

}  // namespace

std::span<const ActionInfo> allActions() {
    return actions;
}

Bindings::Bindings() {
    const auto set = [this](Action action, const Binding& binding) {
        byAction[static_cast<std::size_t>(action)] = binding;
    };
    // The gamepad's numbers suit an Xbox pad on Linux.
    set(Action::TurnLeft, {{Keyboard::A, Keyboard::Left}});
    set(Action::TurnRight, {{Keyboard::D, Keyboard::Right}});
    set(Action::SpeedUp, {{Keyboard::W, Keyboard::Up}});
    set(Action::Brake, {{Keyboard::S, Keyboard::Down}});
    set(Action::Climb, {{Keyboard::E}, 5});
    set(Action::Descend, {{Keyboard::Q}, 4});
    set(Action::Fire, {{Keyboard::Space, Mouse::Left}, 0});
    set(Action::Flare, {{Keyboard::F, Mouse::Right}, 1});
    set(Action::NextLock, {{Keyboard::T, Mouse::Middle}, 2});
    set(Action::NextWeapon, {{Keyboard::X}, 3});
    set(Action::PreviousWeapon, {{Keyboard::Z}});
    set(Action::Weapon1, {{Keyboard::Num1}});
    set(Action::Weapon2, {{Keyboard::Num2}});
    set(Action::Weapon3, {{Keyboard::Num3}});
    set(Action::Weapon4, {{Keyboard::Num4}});
    set(Action::Weapon5, {{Keyboard::Num5}});
    set(Action::Weapon6, {{Keyboard::Num6}});
    set(Action::Weapon7, {{Keyboard::Num7}});
    set(Action::Weapon8, {{Keyboard::Num8}});
    set(Action::Weapon9, {{Keyboard::Num9}});
    set(Action::Scoreboard, {{Keyboard::Tab}, 6});
    set(Action::Chat, {{Keyboard::Enter}});
    set(Action::ZoomIn, {{Keyboard::Equal, Keyboard::Add}});
    set(Action::ZoomOut, {{Keyboard::Hyphen, Keyboard::Subtract}});
    set(Action::FollowNext, {{Keyboard::N}});
    set(Action::FollowPrevious, {{Keyboard::B}});
    set(Action::FollowShipOrMissile, {{Keyboard::M}, 9});
}

bool Bindings::rebind(Action action, std::size_t place, Button button) {
    if (isReserved(button) || (button != Button{} && buttonName(button).empty())) return false;
    Button& wanted = byAction[static_cast<std::size_t>(action)].buttons.at(place);
    for (Binding& binding : byAction) std::ranges::replace(binding.buttons, button, Button{});
    wanted = button;
    return true;
}

bool Bindings::rebindPad(Action action, PadButton button) {
    if (button && (*button >= sf::Joystick::ButtonCount || *button == padStartButton)) return false;
    for (Binding& binding : byAction) {
        if (binding.padButton == button) binding.padButton.reset();
    }
    byAction[static_cast<std::size_t>(action)].padButton = button;
    return true;
}

const Bindings& defaultBindings() {
    static const Bindings defaults;
    return defaults;
}

bool isReserved(Button button) {
    constexpr std::array<Button, 4> reserved{Keyboard::Escape, Keyboard::F3, Keyboard::F4, Keyboard::F11};
    return std::ranges::find(reserved, button) != reserved.end();
}

std::string buttonName(Button button) {
    const auto found = std::ranges::find(namedButtons(), button, &NamedButton::button);
    return found == namedButtons().end() ? "" : found->name;
}

std::optional<Button> parseButton(std::string_view name) {
    const std::string wanted = lowerCase(trimmed(name));
    for (const NamedButton& named : namedButtons()) {
        if (lowerCase(named.name) == wanted && !isReserved(named.button)) return named.button;
    }
    return std::nullopt;
}

std::string padButtonName(PadButton button) {
    return button ? "Pad " + std::to_string(*button + 1) : "";
}

std::optional<PadButton> parsePadButton(std::string_view name) {
    const std::string wanted = lowerCase(trimmed(name));
    if (wanted.empty()) return std::make_optional(PadButton{});
    for (unsigned button = 0; button < sf::Joystick::ButtonCount; ++button) {
        if (lowerCase(padButtonName(button)) == wanted && button != padStartButton)
            return std::make_optional(PadButton{button});
    }
    return std::nullopt;
}

Button pressedButton(const sf::Event& event) {
    if (event.type == sf::Event::MouseButtonPressed) return event.mouseButton.button;
    if (event.type == sf::Event::KeyPressed && event.key.code != Keyboard::Unknown) return event.key.code;
    return {};
}

PadButton pressedPadButton(const sf::Event& event) {
    if (event.type != sf::Event::JoystickButtonPressed) return std::nullopt;
    return event.joystickButton.button;
}

}  // namespace seeker

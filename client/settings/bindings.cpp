#include "client/settings/bindings.hpp"

#include <algorithm>
#include <vector>

#include "shared/content/names.hpp"

namespace seeker {
namespace {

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
    {Action::TeamChat, "team_chat", "Chat to the team"},
    {Action::Ready, "ready", "Lobby: ready"},
    {Action::ChangeTeam, "change_team", "Change team"},
    {Action::MatchPanel, "match_panel", "Host's panel, or vote"},
    {Action::ChangeView, "change_view", "Change the view"},
    {Action::LookBack, "look_back", "Look behind (hold)"},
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
        {Key::Space, "Space"},
        {Key::Enter, "Enter"},
        {Key::Backspace, "Backspace"},
        {Key::Tab, "Tab"},
        {Key::Insert, "Insert"},
        {Key::Delete, "Delete"},
        {Key::Home, "Home"},
        {Key::End, "End"},
        {Key::Left, "Left"},
        {Key::Right, "Right"},
        {Key::Up, "Up"},
        {Key::Down, "Down"},
        {Key::Pause, "Pause"},
        {Key::Menu, "Menu"},
        {Key::Escape, "Escape"},
        {Key::PageUp, "Page up"},
        {Key::PageDown, "Page down"},
        {Key::LControl, "Left Ctrl"},
        {Key::LShift, "Left Shift"},
        {Key::LAlt, "Left Alt"},
        {Key::LSystem, "Left Super"},
        {Key::RControl, "Right Ctrl"},
        {Key::RShift, "Right Shift"},
        {Key::RAlt, "Right Alt"},
        {Key::RSystem, "Right Super"},
        {Key::LBracket, "["},
        {Key::RBracket, "]"},
        {Key::Semicolon, ";"},
        {Key::Comma, ","},
        {Key::Period, "."},
        {Key::Apostrophe, "'"},
        {Key::Slash, "/"},
        {Key::Backslash, "\\"},
        {Key::Grave, "`"},
        {Key::Equal, "="},
        {Key::Hyphen, "-"},
        {Key::Add, "Numpad +"},
        {Key::Subtract, "Numpad -"},
        {Key::Multiply, "Numpad *"},
        {Key::Divide, "Numpad /"},
        {MouseButton::Left, "Mouse left"},
        {MouseButton::Right, "Mouse right"},
        {MouseButton::Middle, "Mouse middle"},
        {MouseButton::Back, "Mouse back"},
        {MouseButton::Forward, "Mouse forward"},
    };
    const auto add = [&named](Key first, int offset, std::string name) {
        named.push_back({static_cast<Key>(static_cast<int>(first) + offset), std::move(name)});
    };
    for (char letter = 'A'; letter <= 'Z'; ++letter) add(Key::A, letter - 'A', {letter});
    for (int digit = 0; digit <= 9; ++digit) {
        add(Key::Num0, digit, std::to_string(digit));
        add(Key::Numpad0, digit, "Numpad " + std::to_string(digit));
    }
    for (int number = 1; number <= 15; ++number) add(Key::F1, number - 1, 'F' + std::to_string(number));
    for (const NamedButton& each : std::vector{named}) {
        if (each.name.size() == 1)
            named.push_back({KeyPlace{std::get<Key>(each.button)}, "Position " + each.name});
    }
    return named;
}

const std::vector<NamedButton>& namedButtons() {
    static const std::vector<NamedButton> named = nameButtons();
    return named;
}

std::string capAt(KeyPlace place, const KeyCaps& caps) {
    const auto cap = caps.find(place.onUs);
    return cap != caps.end() ? cap->second : buttonName(place.onUs);
}

/// What events call the key there. One without a Latin letter goes by that of a US keyboard.
Button keyAt(KeyPlace place, const KeyCaps& caps) {
    return parseButton(capAt(place, caps)).value_or(place.onUs);
}

}  // namespace

std::span<const ActionInfo> allActions() {
    return actions;
}

Bindings::Bindings() {
    const auto set = [this](Action action, Binding binding) {
        for (Button& button : binding.buttons) {
            if (const Key* key = std::get_if<Key>(&button); key != nullptr && hasPlace(*key))
                button = KeyPlace{*key};
        }
        byAction[static_cast<std::size_t>(action)] = binding;
    };
    // The gamepad's numbers suit an Xbox pad on Linux.
    set(Action::TurnLeft, {{Key::A, Key::Left}});
    set(Action::TurnRight, {{Key::D, Key::Right}});
    set(Action::SpeedUp, {{Key::W, Key::Up}});
    set(Action::Brake, {{Key::S, Key::Down}});
    set(Action::Climb, {{Key::E}, 5});
    set(Action::Descend, {{Key::Q}, 4});
    set(Action::Fire, {{Key::Space, MouseButton::Left}, 0});
    set(Action::Flare, {{Key::F, MouseButton::Right}, 1});
    set(Action::NextLock, {{Key::T, MouseButton::Middle}, 2});
    set(Action::NextWeapon, {{Key::X}, 3});
    set(Action::PreviousWeapon, {{Key::Z}});
    set(Action::Weapon1, {{Key::Num1}});
    set(Action::Weapon2, {{Key::Num2}});
    set(Action::Weapon3, {{Key::Num3}});
    set(Action::Weapon4, {{Key::Num4}});
    set(Action::Weapon5, {{Key::Num5}});
    set(Action::Weapon6, {{Key::Num6}});
    set(Action::Weapon7, {{Key::Num7}});
    set(Action::Weapon8, {{Key::Num8}});
    set(Action::Weapon9, {{Key::Num9}});
    set(Action::Scoreboard, {{Key::Tab}, 6});
    set(Action::Chat, {{Key::Enter}});
    set(Action::TeamChat, {{Key::Y}});
    set(Action::Ready, {{Key::R}});
    set(Action::ChangeTeam, {{Key::G}});
    set(Action::MatchPanel, {{Key::H}});
    set(Action::ChangeView, {{Key::C}});
    set(Action::LookBack, {{Key::V, MouseButton::Back}, 10});
    set(Action::ZoomIn, {{Key::Equal, Key::Add}});
    set(Action::ZoomOut, {{Key::Hyphen, Key::Subtract}});
    set(Action::FollowNext, {{Key::N}});
    set(Action::FollowPrevious, {{Key::B}});
    set(Action::FollowShipOrMissile, {{Key::M}, 9});
}

bool Bindings::rebind(Action action, std::size_t place, Button button) {
    if (isReserved(button) || (button != Button{} && buttonName(button).empty())) return false;
    Button& wanted = byAction[static_cast<std::size_t>(action)].buttons.at(place);
    for (Binding& binding : byAction) std::ranges::replace(binding.buttons, button, Button{});
    wanted = button;
    return true;
}

bool Bindings::rebindPad(Action action, PadButton button) {
    if (button && (*button >= padButtonCount || *button == padStartButton)) return false;
    for (Binding& binding : byAction) {
        if (binding.padButton == button) binding.padButton.reset();
    }
    byAction[static_cast<std::size_t>(action)].padButton = button;
    return true;
}

std::optional<Action> Bindings::userOf(Button button) const {
    for (const ActionInfo& info : actions) {
        if (button != Button{} && std::ranges::count((*this)[info.action].buttons, button) > 0)
            return info.action;
    }
    return std::nullopt;
}

std::optional<Action> Bindings::swapIn(Action action, std::size_t place, Button button, Button held,
                                       const KeyCaps& caps) {
    const Bindings before = *this;
    const Button former = before[action].buttons.at(place);
    const std::optional<Action> user = userOf(held);
    if (!rebind(action, place, button) || !user) return std::nullopt;
    const std::array<Button, 2>& theirs = before[*user].buttons;
    const auto theirPlace = static_cast<std::size_t>(std::ranges::find(theirs, held) - theirs.begin());
    if (user != action || theirPlace != place)
        rebind(*user, theirPlace, before.isBeaten(former, caps) ? Button{} : former);
    return user != action ? user : std::nullopt;
}

std::optional<Action> Bindings::swapInPad(Action action, PadButton button) {
    const PadButton former = (*this)[action].padButton;
    const auto user =
        static_cast<Action>(std::ranges::find(byAction, button, &Binding::padButton) - byAction.begin());
    if (!rebindPad(action, button) || !button || user == action ||
        static_cast<std::size_t>(user) == actionCount)
        return std::nullopt;
    rebindPad(user, former);
    return user;
}

Button Bindings::buttonOf(const Event& event) const {
    const Button pressed = pressedButton(event);
    return event.type != Event::KeyPressed || userOf(pressed) ? pressed : placeOf(event);
}

std::string Bindings::labelOf(Button button, const KeyCaps& caps) const {
    const KeyPlace* place = std::get_if<KeyPlace>(&button);
    if (place == nullptr) return buttonName(button);
    return isBeaten(button, caps) ? "" : capAt(*place, caps);
}

bool Bindings::isBeaten(Button button, const KeyCaps& caps) const {
    const KeyPlace* place = std::get_if<KeyPlace>(&button);
    return place != nullptr && userOf(keyAt(*place, caps));
}

void Bindings::fitTo(const KeyCaps& caps) {
    const auto isFree = [&](Key letter) {
        const auto bearsIt = [&](Button other) {
            const KeyPlace* place = std::get_if<KeyPlace>(&other);
            return other == Button{letter} || (place != nullptr && keyAt(*place, caps) == Button{letter});
        };
        return std::ranges::none_of(
            byAction, [&](const Binding& binding) { return std::ranges::any_of(binding.buttons, bearsIt); });
    };
    for (Binding& binding : byAction) {
        for (Button& button : binding.buttons) {
            if (!isBeaten(button, caps)) continue;
            if (const Key letter = std::get<KeyPlace>(button).onUs; isFree(letter)) button = letter;
        }
    }
}

std::optional<Action> Bindings::firstLeftWithoutAKey(const KeyCaps& caps) const {
    for (const ActionInfo& info : actions) {
        const auto& buttons = (*this)[info.action].buttons;
        const auto beaten = std::ranges::count_if(buttons, [&](Button each) { return isBeaten(each, caps); });
        if (beaten > 0 && beaten + std::ranges::count(buttons, Button{}) == std::ssize(buttons))
            return info.action;
    }
    return std::nullopt;
}

bool hasPlace(Key key) {
    return buttonName(key).size() == 1;
}

Button placeOf(const Event& event) {
    const Key key = event.place != Key::Unknown ? event.place : event.key;
    if (key == Key::Unknown) return {};
    return hasPlace(key) ? Button{KeyPlace{key}} : key;
}

const Bindings& defaultBindings() {
    static const Bindings defaults;
    return defaults;
}

bool isReserved(Button button) {
    constexpr std::array<Button, 4> reserved{Key::Escape, Key::F3, Key::F4, Key::F11};
    return std::ranges::find(reserved, button) != reserved.end();
}

std::string buttonName(Button button) {
    const auto found = std::ranges::find(namedButtons(), button, &NamedButton::button);
    return found == namedButtons().end() ? "" : found->name;
}

std::optional<Button> parseButton(std::string_view name) {
    static const std::map<std::string, Button> byName = [] {
        std::map<std::string, Button> buttons;
        for (const NamedButton& named : namedButtons()) {
            if (!isReserved(named.button)) buttons.emplace(lowerCase(named.name), named.button);
        }
        return buttons;
    }();
    const auto found = byName.find(lowerCase(trimmed(name)));
    return found != byName.end() ? std::optional{found->second} : std::nullopt;
}

std::string padButtonName(PadButton button) {
    return button ? "Pad " + std::to_string(*button + 1) : "";
}

std::optional<PadButton> parsePadButton(std::string_view name) {
    const std::string wanted = lowerCase(trimmed(name));
    if (wanted.empty()) return std::make_optional(PadButton{});
    for (unsigned button = 0; button < padButtonCount; ++button) {
        if (lowerCase(padButtonName(button)) == wanted && button != padStartButton)
            return std::make_optional(PadButton{button});
    }
    return std::nullopt;
}

Button pressedButton(const Event& event) {
    if (event.type == Event::MouseButtonPressed) return event.mouseButton;
    if (event.type == Event::KeyPressed && event.key != Key::Unknown) return event.key;
    return {};
}

PadButton pressedPadButton(const Event& event) {
    if (event.type != Event::PadButtonPressed) return std::nullopt;
    return event.padButton;
}

}  // namespace seeker

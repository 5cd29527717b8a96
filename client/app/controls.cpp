#include "client/app/controls.hpp"

#include <algorithm>
#include <utility>

namespace seeker {
namespace {

using Keyboard = sf::Keyboard;

constexpr float heightChangeMps = 45;

std::string nameOf(Keyboard::Key key) {
    if (key >= Keyboard::A && key <= Keyboard::Z) return {static_cast<char>('A' + (key - Keyboard::A))};
    switch (key) {
        case Keyboard::Left:
            return "←";
        case Keyboard::Right:
            return "→";
        case Keyboard::Up:
            return "↑";
        case Keyboard::Down:
            return "↓";
        case Keyboard::Space:
            return "Space";
        default:
            return "Key " + std::to_string(key);
    }
}

}  // namespace

std::vector<Binding> defaultBindings() {
    return {{Action::TurnLeft, Keyboard::A},  {Action::TurnLeft, Keyboard::Left},
            {Action::TurnRight, Keyboard::D}, {Action::TurnRight, Keyboard::Right},
            {Action::SpeedUp, Keyboard::W},   {Action::SpeedUp, Keyboard::Up},
            {Action::Brake, Keyboard::S},     {Action::Brake, Keyboard::Down},
            {Action::Climb, Keyboard::E},     {Action::Descend, Keyboard::Q},
            {Action::Fire, Keyboard::Space},  {Action::NextLock, Keyboard::T}};
}

Controls::Controls(const std::vector<Binding>& bindings) {
    for (const Binding& binding : bindings) keys_.push_back({binding});
}

void Controls::handle(const sf::Event& event) {
    if (event.type == sf::Event::KeyPressed) press(event.key.code);
    for (Key& key : keys_) {
        // Without the focus, the release would go to another window.
        const bool isReleased = event.type == sf::Event::LostFocus ||
                                (event.type == sf::Event::KeyReleased && event.key.code == key.binding.key);
        if (isReleased) key.isDown = false;
    }
}

void Controls::press(Keyboard::Key code) {
    if (code >= Keyboard::Num1 && code <= Keyboard::Num9)
        askedWeapon_ = static_cast<WeaponId>(code - Keyboard::Num1);
    for (Key& key : keys_) {
        if (key.binding.key != code || key.isDown) continue;
        key.isDown = key.isFresh = true;
        if (key.binding.action == Action::NextLock) ++lockPresses_;
    }
}

bool Controls::isActive(Action action) const {
    return std::ranges::any_of(keys_, [action](const Key& key) {
        return key.binding.action == action && (key.isDown || key.tapLeftS > 0);
    });
}

int Controls::axis(Action negative, Action positive) const {
    return static_cast<int>(isActive(positive)) - static_cast<int>(isActive(negative));
}

Input Controls::read(const Arena& arena, float seconds) {
    for (Key& key : keys_) {
        key.tapLeftS = key.isFresh ? static_cast<float>(arena.tickMs) / 1000 : key.tapLeftS - seconds;
        key.isFresh = false;
    }
    if (askedWeapon_ && *askedWeapon_ < arena.rules.size()) weapon_ = *askedWeapon_;
    askedWeapon_.reset();
    if (weapon_ >= arena.rules.size()) weapon_ = 0;
    heightM_ += static_cast<float>(axis(Action::Descend, Action::Climb)) * heightChangeMps * seconds;
    heightM_ = std::clamp<float>(heightM_, minShipHeightM, maxShipHeightM);

    return {.turn = static_cast<std::int8_t>(axis(Action::TurnLeft, Action::TurnRight) * fullTurn),
            .throttle = static_cast<std::int8_t>(axis(Action::Brake, Action::SpeedUp)),
            .heightM = static_cast<std::uint8_t>(std::lround(heightM_)),
            .weapon = weapon_,
            .fire = isActive(Action::Fire)};
}

int Controls::takeLockPresses() {
    return std::exchange(lockPresses_, 0);
}

std::string Controls::keyName(Action action) const {
    const auto key = std::ranges::find(keys_, action, [](const Key& each) { return each.binding.action; });
    return key == keys_.end() ? "–" : nameOf(key->binding.key);
}

std::vector<KeyHint> Controls::hints() const {
    const auto both = [this](Action first, Action second) {
        return keyName(first) + " / " + keyName(second);
    };
    return {{both(Action::TurnLeft, Action::TurnRight), "turn"},
            {both(Action::SpeedUp, Action::Brake), "faster, slower"},
            {both(Action::Climb, Action::Descend), "higher, lower"},
            {keyName(Action::Fire), "fire"},
            {"1 – 9", "weapon"},
            {keyName(Action::NextLock), "next target"},
            {"F3 / F4", "net graph, lab"},
            {"Esc", "quit"}};
}

}  // namespace seeker

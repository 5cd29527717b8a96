#pragma once

#include <SFML/Window/Event.hpp>
#include <vector>

#include "client/ui/hud_state.hpp"

namespace seeker {

enum class Action : std::uint8_t { TurnLeft, TurnRight, SpeedUp, Brake, Climb, Descend, Fire, NextLock };

struct Binding {
    Action action;
    sf::Keyboard::Key key;
};

/// An action may have several keys; its first is the one that the HUD names.
[[nodiscard]] std::vector<Binding> defaultBindings();

/// Turns the window's events into a pilot's input. Events, unlike polling, miss no tap between two frames.
class Controls {
public:
    explicit Controls(const std::vector<Binding>& bindings);

    void handle(const sf::Event& event);
    /// The input for this frame, but for its lock. `seconds` have passed since the frame before.
    [[nodiscard]] Input read(const Arena& arena, float seconds);
    /// Presses of NextLock since the last call.
    [[nodiscard]] int takeLockPresses();
    [[nodiscard]] std::vector<KeyHint> hints() const;

private:
    struct Key {
        Binding binding;
        bool isDown = false;
        /// Pressed since the last frame.
        bool isFresh = false;
        /// A tap counts for a whole tick, or it could fall between two.
        float tapLeftS = 0;
    };

    void press(sf::Keyboard::Key code);
    [[nodiscard]] bool isActive(Action action) const;
    [[nodiscard]] int axis(Action negative, Action positive) const;
    [[nodiscard]] std::string keyName(Action action) const;

    std::vector<Key> keys_;
    float heightM_ = defaultShipHeightM;
    WeaponId weapon_ = 0;
    std::optional<WeaponId> askedWeapon_;
    int lockPresses_ = 0;
};

}  // namespace seeker

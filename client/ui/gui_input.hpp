#pragma once

#include <SFML/Window/Event.hpp>
#include <array>
#include <deque>

struct ImGuiIO;

namespace seeker {

/// Hands SFML's events to ImGui 1.86, which sees only what is held at each frame. So events are queued, and
/// no frame takes both a press and its release: a tap is never lost, however slow the frames.
class GuiInput {
public:
    /// Names the keys, and switches on navigation by keyboard and gamepad.
    static void configure(ImGuiIO& io);

    void add(const sf::Event& event) { queue_.push_back(event); }
    /// Call it before each frame.
    void feed(ImGuiIO& io);

private:
    void apply(const sf::Event& event, ImGuiIO& io);
    void feedGamepad(ImGuiIO& io) const;

    std::deque<sf::Event> queue_;
    /// Of whichever gamepad moved last. Axes run from -1 to 1.
    std::array<bool, sf::Joystick::ButtonCount> padButtons_{};
    std::array<float, sf::Joystick::AxisCount> padAxes_{};
};

}  // namespace seeker

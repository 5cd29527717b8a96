#include "client/ui/gui_input.hpp"

#include <imgui.h>

#include <algorithm>
#include <utility>

namespace seeker {
namespace {

using Event = sf::Event;
using Key = sf::Keyboard;

constexpr float stickThreshold = 0.5F;
constexpr sf::Uint32 deleteCharacter = 0x7F;

constexpr auto keyMap = std::to_array<std::pair<ImGuiKey, Key::Key>>({{ImGuiKey_Tab, Key::Tab},
                                                                      {ImGuiKey_LeftArrow, Key::Left},
                                                                      {ImGuiKey_RightArrow, Key::Right},
                                                                      {ImGuiKey_UpArrow, Key::Up},
                                                                      {ImGuiKey_DownArrow, Key::Down},
                                                                      {ImGuiKey_PageUp, Key::PageUp},
                                                                      {ImGuiKey_PageDown, Key::PageDown},
                                                                      {ImGuiKey_Home, Key::Home},
                                                                      {ImGuiKey_End, Key::End},
                                                                      {ImGuiKey_Insert, Key::Insert},
                                                                      {ImGuiKey_Delete, Key::Delete},
                                                                      {ImGuiKey_Backspace, Key::Backspace},
                                                                      {ImGuiKey_Space, Key::Space},
                                                                      {ImGuiKey_Enter, Key::Enter},
                                                                      {ImGuiKey_Escape, Key::Escape},
                                                                      {ImGuiKey_A, Key::A},
                                                                      {ImGuiKey_C, Key::C},
                                                                      {ImGuiKey_V, Key::V},
                                                                      {ImGuiKey_X, Key::X},
                                                                      {ImGuiKey_Y, Key::Y},
                                                                      {ImGuiKey_Z, Key::Z}});

/// Whether the event needs a frame to itself, to be seen before what follows. Plain typing does not, so that
/// text keeps up with the typist.
bool endsFrame(const Event& event, const ImGuiIO& io) {
    if (event.type == Event::KeyPressed || event.type == Event::KeyReleased) {
        const Key::Key code = event.key.code;
        if (code >= Key::A && code <= Key::Z && !event.key.control) return false;
        if (code == Key::Space && io.WantTextInput) return false;
        return std::ranges::find(keyMap, code, &decltype(keyMap)::value_type::second) != keyMap.end();
    }
    return event.type == Event::MouseButtonPressed || event.type == Event::MouseButtonReleased ||
           event.type == Event::JoystickButtonPressed || event.type == Event::JoystickButtonReleased;
}

/// Keys that were meant for the match must not queue up, or they would work a menu that opens later. Esc may
/// be what opens it.
bool isForMatch(const Event& event) {
    const bool isKey = event.type == Event::KeyPressed || event.type == Event::KeyReleased;
    return (event.type == Event::TextEntered || (isKey && event.key.code != Key::Escape)) &&
           !ImGui::IsWindowFocused(ImGuiFocusedFlags_AnyWindow);
}

void setKey(ImGuiIO& io, Key::Key code, bool isDown) {
    if (code < 0 || code >= Key::KeyCount) return;
    io.KeysDown[code] = isDown;
    io.KeyCtrl = io.KeysDown[Key::LControl] || io.KeysDown[Key::RControl];
    io.KeyShift = io.KeysDown[Key::LShift] || io.KeysDown[Key::RShift];
    io.KeyAlt = io.KeysDown[Key::LAlt];
}

ImVec2 pixelAt(int x, int y) {
    return {static_cast<float>(x), static_cast<float>(y)};
}

}  // namespace

void GuiInput::configure(ImGuiIO& io) {
    io.ConfigFlags |= ImGuiConfigFlags_NavEnableKeyboard | ImGuiConfigFlags_NavEnableGamepad;
    io.BackendFlags |= ImGuiBackendFlags_HasGamepad;
    for (const auto& [name, code] : keyMap) io.KeyMap[name] = code;
}

void GuiInput::feed(ImGuiIO& io) {
    while (!queue_.empty()) {
        const Event event = queue_.front();
        if (isForMatch(event)) {
            queue_.pop_front();
            if (event.type != Event::TextEntered) apply(event, io);
            continue;
        }
        const bool isLast = endsFrame(event, io);
        // Text that was typed before an editing key must land before it.
        if (isLast && !io.InputQueueCharacters.empty()) break;
        queue_.pop_front();
        apply(event, io);
        if (isLast) break;
    }
    feedGamepad(io);
}

void GuiInput::apply(const Event& event, ImGuiIO& io) {
    switch (event.type) {
        case Event::KeyPressed:
        case Event::KeyReleased:
            setKey(io, event.key.code, event.type == Event::KeyPressed);
            break;
        case Event::TextEntered:
            if (event.text.unicode >= ' ' && event.text.unicode != deleteCharacter)
                io.AddInputCharacter(event.text.unicode);
            break;
        case Event::MouseMoved:
            io.MousePos = pixelAt(event.mouseMove.x, event.mouseMove.y);
            break;
        case Event::MouseButtonPressed:
        case Event::MouseButtonReleased:
            io.MousePos = pixelAt(event.mouseButton.x, event.mouseButton.y);
            io.MouseDown[event.mouseButton.button] = event.type == Event::MouseButtonPressed;
            break;
        case Event::MouseWheelScrolled:
            (event.mouseWheelScroll.wheel == sf::Mouse::VerticalWheel ? io.MouseWheel : io.MouseWheelH) +=
                event.mouseWheelScroll.delta;
            break;
        case Event::JoystickButtonPressed:
        case Event::JoystickButtonReleased:
            padButtons_.at(event.joystickButton.button) = event.type == Event::JoystickButtonPressed;
            break;
        case Event::JoystickMoved:
            padAxes_.at(event.joystickMove.axis) = event.joystickMove.position / 100;
            break;
        case Event::LostFocus:
        case Event::JoystickDisconnected:
            // The releases will never come.
            io.ClearInputKeys();
            std::ranges::fill(io.MouseDown, false);
            padButtons_ = {};
            padAxes_ = {};
            break;
        default:
            break;
    }
}

void GuiInput::feedGamepad(ImGuiIO& io) const {
    const float right = padAxes_[sf::Joystick::X] + padAxes_[sf::Joystick::PovX];
    const float down = padAxes_[sf::Joystick::Y] + padAxes_[sf::Joystick::PovY];
    const auto set = [&io](ImGuiNavInput input, bool isHeld) { io.NavInputs[input] = isHeld ? 1 : 0; };
    set(ImGuiNavInput_Activate, padButtons_[0]);
    set(ImGuiNavInput_Cancel, padButtons_[1]);
    set(ImGuiNavInput_DpadLeft, right < -stickThreshold);
    set(ImGuiNavInput_DpadRight, right > stickThreshold);
    set(ImGuiNavInput_DpadUp, down < -stickThreshold);
    set(ImGuiNavInput_DpadDown, down > stickThreshold);
}

}  // namespace seeker

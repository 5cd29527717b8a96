#include "client/ui/gui_input.hpp"

#include <imgui.h>

#include <algorithm>
#include <utility>

#include "client/ui/imgui_versions.hpp"

namespace seeker {
namespace {

constexpr float stickThreshold = 0.5F;
constexpr char32_t deleteCharacter = 0x7F;

constexpr auto keyMap = std::to_array<std::pair<ImGuiKey, Key>>({{ImGuiKey_Tab, Key::Tab},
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
bool endsFrame(const Event& event) {
    if (event.type == Event::KeyPressed || event.type == Event::KeyReleased) {
        const Key code = event.key;
        if (code >= Key::A && code <= Key::Z && !event.withControl) return false;
        // ImGui drops the text of a frame in which Ctrl is held.
        if (code == Key::LControl || code == Key::RControl || code == Key::RAlt) return true;
        if (code == Key::Space && ImGui::GetIO().WantTextInput) return false;
        return std::ranges::find(keyMap, code, &decltype(keyMap)::value_type::second) != keyMap.end();
    }
    return event.type == Event::MouseButtonPressed || event.type == Event::MouseButtonReleased ||
           event.type == Event::PadButtonPressed || event.type == Event::PadButtonReleased;
}

/// Keys that were meant for the match must not queue up, or they would work a menu that opens later. Esc may
/// be what opens it.
bool isForMatch(const Event& event) {
    const bool isKey = event.type == Event::KeyPressed || event.type == Event::KeyReleased;
    return (event.type == Event::TextEntered || (isKey && event.key != Key::Escape)) &&
           !ImGui::IsWindowFocused(ImGuiFocusedFlags_AnyWindow);
}

ImVec2 pointerOf(const Event& event) {
    return {static_cast<float>(event.xPx), static_cast<float>(event.yPx)};
}

bool isPrintable(const Event& event) {
    return event.type == Event::TextEntered && event.character >= ' ' && event.character != deleteCharacter;
}

}  // namespace

void GuiInput::configure() {
    ImGuiIO& io = ImGui::GetIO();
    io.ConfigFlags |= ImGuiConfigFlags_NavEnableKeyboard | ImGuiConfigFlags_NavEnableGamepad;
    io.BackendFlags |= ImGuiBackendFlags_HasGamepad;
    gui::prepareInput();
}

void GuiInput::feed() {
    bool hasTyped = false;
    while (!queue_.empty()) {
        const Event event = queue_.front();
        if (isForMatch(event)) {
            queue_.pop_front();
            if (event.type != Event::TextEntered) apply(event);
            continue;
        }
        const bool isLast = endsFrame(event);
        // Text that was typed before an editing key must land before it.
        if (isLast && hasTyped) break;
        queue_.pop_front();
        apply(event);
        hasTyped = hasTyped || isPrintable(event);
        if (isLast) break;
    }
    feedGamepad();
    gui::finishInput();
}

void GuiInput::apply(const Event& event) {
    switch (event.type) {
        case Event::KeyPressed:
        case Event::KeyReleased:
            setKey(event.key, event.type == Event::KeyPressed);
            break;
        case Event::TextEntered:
            if (isPrintable(event)) ImGui::GetIO().AddInputCharacter(event.character);
            break;
        case Event::MouseMoved:
            gui::setPointer(pointerOf(event));
            break;
        case Event::MouseButtonPressed:
        case Event::MouseButtonReleased:
            gui::setPointer(pointerOf(event));
            gui::setMouseButton(static_cast<int>(event.mouseButton), event.type == Event::MouseButtonPressed);
            break;
        case Event::WheelScrolled:
            gui::addScroll(event.notchesLeft, event.notchesUp);
            break;
        case Event::PadButtonPressed:
        case Event::PadButtonReleased:
            padButtons_.at(event.padButton) = event.type == Event::PadButtonPressed;
            break;
        case Event::PadMoved:
            padAxes_.at(static_cast<std::size_t>(event.padAxis)) = event.tilt;
            break;
        case Event::LostFocus:
        case Event::PadDisconnected:
            // The releases will never come.
            releaseAll();
            break;
        default:
            break;
    }
}

void GuiInput::setKey(Key key, bool isDown) {
    if (isDown) {
        heldKeys_.insert(key);
    } else {
        heldKeys_.erase(key);
    }
    for (const auto& [name, code] : keyMap) {
        if (code == key) gui::setKey(name, isDown);
    }
    // Windows reports AltGr, which types letters, as left Ctrl with right Alt.
    const bool hasLeftControl = heldKeys_.contains(Key::LControl) && !heldKeys_.contains(Key::RAlt);
    gui::setModifiers(hasLeftControl || heldKeys_.contains(Key::RControl),
                      heldKeys_.contains(Key::LShift) || heldKeys_.contains(Key::RShift),
                      heldKeys_.contains(Key::LAlt));
}

void GuiInput::releaseAll() {
    while (!heldKeys_.empty()) setKey(*heldKeys_.begin(), false);
    for (int button = 0; button < mouseButtonCount; ++button) gui::setMouseButton(button, false);
    padButtons_ = {};
    padAxes_ = {};
}

void GuiInput::feedGamepad() const {
    const auto tilt = [this](PadAxis axis) { return padAxes_.at(static_cast<std::size_t>(axis)); };
    const float right = tilt(PadAxis::StickX) + tilt(PadAxis::HatX);
    const float down = tilt(PadAxis::StickY) + tilt(PadAxis::HatY);
    gui::setPadControl(gui::PadControl::Activate, padButtons_[0]);
    gui::setPadControl(gui::PadControl::Cancel, padButtons_[1]);
    gui::setPadControl(gui::PadControl::Left, right < -stickThreshold);
    gui::setPadControl(gui::PadControl::Right, right > stickThreshold);
    gui::setPadControl(gui::PadControl::Up, down < -stickThreshold);
    gui::setPadControl(gui::PadControl::Down, down > stickThreshold);
}

}  // namespace seeker

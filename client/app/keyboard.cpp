#include "client/app/keyboard.hpp"

#include <spdlog/spdlog.h>

#include <cctype>

namespace seeker {
namespace {

/// Nothing tells a window that the player has switched layouts.
constexpr float rereadS = 2;

Key usKeyAt(std::size_t scanCode) {
    const Button button = parseButton(usSymbols.substr(scanCode, 1)).value_or(Button{});
    return std::holds_alternative<Key>(button) ? std::get<Key>(button) : Key::Unknown;
}

}  // namespace

Keyboard::Keyboard(std::uintptr_t window, Preferences& preferences)
    : scanner_(window), preferences_(preferences) {
    readCaps();
}

void Keyboard::complete(Event& event) {
    const bool isStroke = event.type == Event::KeyPressed || event.type == Event::KeyReleased;
    if (!isStroke || (event.key != Key::Unknown && !hasPlace(event.key))) return;
    std::optional<char> symbol;
    if (event.key != Key::Unknown) symbol = buttonName(event.key)[0];
    if (const auto scanCode = scanner_.scanCodeOf(symbol, event.type == Event::KeyPressed))
        event.place = usKeyAt(*scanCode);
    // A layout without Latin letters still needs its Ctrl+V.
    if (event.key == Key::Unknown) event.key = event.place;
}

void Keyboard::settle(float seconds) {
    scanner_.settle();
    sinceReadS_ += seconds;
    if (sinceReadS_ >= rereadS) readCaps();
}

void Keyboard::readCaps() {
    sinceReadS_ = 0;
    KeyCaps caps;
    for (std::size_t scanCode = 0; scanCode < usSymbols.size(); ++scanCode) {
        // A French keyboard needs Shift for its digits, but they are what is printed largest.
        if (usSymbols[scanCode] == ' ' || std::isdigit(usSymbols[scanCode]) != 0) continue;
        if (std::string cap = scanner_.capOf(scanCode); !cap.empty())
            caps[usKeyAt(scanCode)] = std::move(cap);
    }
    if (caps == preferences_.keyCaps) return;
    preferences_.keyCaps = caps;
    preferences_.bindings.fitTo(caps);
    if (const std::string left = caps[Key::W] + caps[Key::A] + caps[Key::S] + caps[Key::D]; left != "WASD")
        spdlog::info("this keyboard has {} for WASD", left);
}

}  // namespace seeker

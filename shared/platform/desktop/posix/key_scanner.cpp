// X sends a window's key events to every client that asks, so a second connection sees the same strokes as
// SFML does, with their key codes.
#include "shared/platform/desktop/key_scanner.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <stdexcept>
#include <vector>

// Last, since they define macros with common names.
#include <X11/XKBlib.h>
#include <X11/Xlib.h>

namespace seeker {
namespace {

/// SFML names a key by the first of so many of its symbols that it knows.
constexpr int symbolsTried = 4;

struct Stroke {
    XKeyEvent event{};
    std::size_t scanCode = 0;
    /// It was there when the window last ran out of events, so by the next time it will never be reported.
    bool isStale = false;
};

bool hasSymbol(XKeyEvent event, char symbol) {
    for (int index = 0; index < symbolsTried; ++index) {
        if (XLookupKeysym(&event, index) == static_cast<KeySym>(std::tolower(symbol))) return true;
    }
    return false;
}

/// XKB names a key by its row and column, whatever code the server gives it. Empty outside the main block.
std::string xkbNameOf(std::size_t scanCode) {
    if (usSymbols[scanCode] == '`') return "TLDE";
    if (usSymbols[scanCode] == '\\') return "BKSL";
    for (const auto& [row, first] : {std::pair{'B', 'Z'}, {'C', 'A'}, {'D', 'Q'}, {'E', '1'}}) {
        if (scanCode >= usSymbols.find(first) && usSymbols[scanCode] != ' ')
            return fmt::format("A{}{:02}", row, scanCode - usSymbols.find(first) + 1);
    }
    return "";
}

/// Indexed by scan code; 0 where there is none.
using KeyCodes = std::array<unsigned, usSymbols.size()>;

KeyCodes readKeyCodes(Display* display) {
    KeyCodes codes{};
    XkbDescRec* const keyboard = XkbGetMap(display, 0, XkbUseCoreKbd);
    if (keyboard == nullptr) return codes;
    if (XkbGetNames(display, XkbKeyNamesMask, keyboard) == Success && keyboard->names->keys != nullptr) {
        for (std::size_t scanCode = 0; scanCode < codes.size(); ++scanCode) {
            const std::string name = xkbNameOf(scanCode);
            for (unsigned code = keyboard->min_key_code; code <= keyboard->max_key_code; ++code) {
                if (name == std::string_view{std::data(keyboard->names->keys[code].name), XkbKeyNameLength})
                    codes.at(scanCode) = code;
            }
        }
    }
    XkbFreeKeyboard(keyboard, 0, True);
    return codes;
}

}  // namespace

struct KeyScanner::State {
    void readStrokes() {
        while (XPending(display.get()) > 0) {
            XEvent event{};
            XNextEvent(display.get(), &event);
            if (event.type == MappingNotify) XRefreshKeyboardMapping(&event.xmapping);
            if (event.type != KeyPress && event.type != KeyRelease) continue;
            const auto scanCode =
                static_cast<std::size_t>(std::ranges::find(keyCodes, event.xkey.keycode) - keyCodes.begin());
            if (scanCode < keyCodes.size()) strokes.push_back({event.xkey, scanCode});
        }
    }

    std::unique_ptr<Display, decltype(&XCloseDisplay)> display{XOpenDisplay(nullptr), XCloseDisplay};
    /// These two turn a key into UTF-8. They are null if Xlib has no locale data.
    std::unique_ptr<std::remove_pointer_t<XIM>, decltype(&XCloseIM)> method{nullptr, XCloseIM};
    std::unique_ptr<std::remove_pointer_t<XIC>, decltype(&XDestroyIC)> context{nullptr, XDestroyIC};
    KeyCodes keyCodes{};
    std::vector<Stroke> strokes;
};

KeyScanner::KeyScanner(std::uintptr_t window) : state_(std::make_unique<State>()) {
    Display* const display = state_->display.get();
    if (display == nullptr) throw std::runtime_error{"the display would not take a second connection"};
    state_->keyCodes = readKeyCodes(display);
    // As SFML reports a held key: presses again and again, and one release.
    XkbSetDetectableAutoRepeat(display, True, nullptr);
    XSelectInput(display, window, KeyPressMask | KeyReleaseMask);
    state_->method.reset(XOpenIM(display, nullptr, nullptr, nullptr));
    if (state_->method) {
        state_->context.reset(XCreateIC(state_->method.get(), XNInputStyle,
                                        XIMPreeditNothing | XIMStatusNothing, XNClientWindow, Window{window},
                                        nullptr));
    }
    XSync(display, False);
}

KeyScanner::~KeyScanner() = default;

std::optional<std::size_t> KeyScanner::scanCodeOf(std::optional<char> symbol, bool isDown) {
    // The stroke has been sent to both connections, but may not have reached this one.
    XSync(state_->display.get(), False);
    state_->readStrokes();
    const auto stroke = std::ranges::find_if(state_->strokes, [&](const Stroke& each) {
        const auto has = [&each](char wanted) { return hasSymbol(each.event, wanted); };
        // Or Caps Lock, which SFML cannot name either, would take the stroke of a letter.
        return (each.event.type == KeyPress) == isDown &&
               (symbol ? has(*symbol) : std::ranges::none_of(usSymbols, has));
    });
    if (stroke == state_->strokes.end()) return std::nullopt;
    const std::size_t scanCode = stroke->scanCode;
    state_->strokes.erase(stroke);
    return scanCode;
}

void KeyScanner::settle() {
    std::erase_if(state_->strokes, [](const Stroke& stroke) { return stroke.isStale; });
    state_->readStrokes();
    for (Stroke& stroke : state_->strokes) stroke.isStale = true;
}

std::string KeyScanner::capOf(std::size_t scanCode) const {
    XkbStateRec keyboard{};
    if (!state_->context || XkbGetState(state_->display.get(), XkbUseCoreKbd, &keyboard) != Success)
        return "";
    XKeyEvent press{.type = KeyPress,
                    .display = state_->display.get(),
                    .state = static_cast<unsigned>(XkbBuildCoreState(LockMask, keyboard.group)),
                    .keycode = state_->keyCodes.at(scanCode)};
    std::array<char, 16> text{};
    Status status = 0;
    const int size =
        Xutf8LookupString(state_->context.get(), &press, text.data(), text.size(), nullptr, &status);
    return status == XLookupChars || status == XLookupBoth ? std::string(text.data(), size) : "";
}

}  // namespace seeker

#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace seeker {

/// What a US keyboard has at each scan code of its main block. A space stands for a key that layouts agree
/// on.
inline constexpr std::string_view usSymbols = "  1234567890-=  QWERTYUIOP[]  ASDFGHJKL;'` \\ZXCVBNM,./";

/// Tells where on the keyboard a key lies. SFML 2.5 reports only what the layout calls it.
class KeyScanner {
public:
    /// The system's handle of an open window.
    explicit KeyScanner(std::uintptr_t window);
    ~KeyScanner();

    /// For the press or release that the window has just reported, which it named by one of usSymbols, or
    /// could not name. Nothing for a key outside the main block.
    [[nodiscard]] std::optional<std::size_t> scanCodeOf(std::optional<char> symbol, bool isDown);
    /// Call it whenever the window has no more events.
    void settle();
    /// What the present layout prints on that key, as UTF-8; empty if that is not known.
    [[nodiscard]] std::string capOf(std::size_t scanCode) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace seeker

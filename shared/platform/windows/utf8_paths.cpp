// The libstdc++ of g++ 12 turns a std::string into a path through mbrtowc(), for which MinGW knows no UTF-8,
// though path::string() gives UTF-8. The linker puts this in its place, so that no path anywhere needs
// converting by hand.
#include <algorithm>
#include <bit>
#include <cwchar>
#include <utility>

#include "shared/platform/windows/win32.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): the linker chooses the name.
extern "C" std::size_t __wrap_mbrtowc(wchar_t* unit, const char* bytes, std::size_t byteCount,
                                      std::mbstate_t* state) {
    if (bytes == nullptr || byteCount == 0) return 0;
    // A character of two units is given in two calls, of which the second takes its last byte.
    const auto waiting = static_cast<wchar_t>(state != nullptr ? std::exchange(*state, 0) : 0);
    const auto leadingOnes = static_cast<std::size_t>(std::countl_one(static_cast<unsigned char>(*bytes)));
    const std::size_t length = std::clamp<std::size_t>(leadingOnes, 1, byteCount);
    const std::wstring wide = waiting != 0 ? std::wstring{waiting} : seeker::toWide({bytes, length});
    if (unit != nullptr) *unit = wide.front();
    if (wide.size() == 1) return *bytes == '\0' ? 0 : length;
    if (state == nullptr || !IS_HIGH_SURROGATE(wide[0])) return 1;
    *state = wide[1];
    return length - 1;
}

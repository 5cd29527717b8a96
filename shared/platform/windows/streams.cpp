#include "shared/platform/streams.hpp"

#include <io.h>

#include "shared/platform/windows/win32.hpp"

namespace seeker {
namespace {

HANDLE handleOf(int descriptor) {
    return reinterpret_cast<HANDLE>(_get_osfhandle(descriptor));
}

/// A console's own bytes lose every letter beyond ASCII.
std::optional<std::size_t> readConsole(HANDLE console, std::span<char> buffer) {
    constexpr std::size_t mostBytesPerUnit = 3;
    std::wstring typed(buffer.size() / mostBytesPerUnit, L'\0');
    DWORD count = 0;
    if (ReadConsoleW(console, typed.data(), static_cast<DWORD>(typed.size()), &count, nullptr) == 0)
        return std::nullopt;
    return toUtf8({typed.data(), count}).copy(buffer.data(), buffer.size());
}

}  // namespace

void fillStandardStreams() {
    // Here a missing stream keeps its number.
}

bool isTerminal(int descriptor) {
    DWORD mode = 0;
    return GetConsoleMode(handleOf(descriptor), &mode) != 0;
}

std::optional<std::size_t> readSome(int descriptor, std::span<char> buffer) {
    if (isTerminal(descriptor)) return readConsole(handleOf(descriptor), buffer);
    // Not _read(), which would hold the descriptor's lock against the program's exit.
    DWORD count = 0;
    if (ReadFile(handleOf(descriptor), buffer.data(), static_cast<DWORD>(buffer.size()), &count, nullptr) !=
        0)
        return count;
    return GetLastError() == ERROR_BROKEN_PIPE ? std::optional<std::size_t>{0} : std::nullopt;
}

bool writeAll(int descriptor, std::string_view bytes) {
    for (DWORD count = 0; !bytes.empty(); bytes.remove_prefix(count)) {
        if (WriteFile(handleOf(descriptor), bytes.data(), static_cast<DWORD>(bytes.size()), &count,
                      nullptr) == 0)
            return false;
    }
    return true;
}

}  // namespace seeker

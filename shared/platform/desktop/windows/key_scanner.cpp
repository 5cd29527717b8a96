// Every layout gives each key of the main block a virtual key of its own, so that alone tells where it lies.
#include "shared/platform/desktop/key_scanner.hpp"

#include <array>

#include "shared/platform/windows/win32.hpp"

namespace seeker {
namespace {

/// SFML names these virtual keys after what a US keyboard has there. A letter or digit is its own.
constexpr std::string_view punctuation = ";=,-./`[\\]'";
constexpr std::array<UINT, punctuation.size()> punctuationKeys{
    VK_OEM_1, VK_OEM_PLUS, VK_OEM_COMMA, VK_OEM_MINUS, VK_OEM_PERIOD, VK_OEM_2,
    VK_OEM_3, VK_OEM_4,    VK_OEM_5,     VK_OEM_6,     VK_OEM_7};

}  // namespace

struct KeyScanner::State {};

KeyScanner::KeyScanner(std::uintptr_t /*window*/) {}

KeyScanner::~KeyScanner() = default;

std::optional<std::size_t> KeyScanner::scanCodeOf(std::optional<char> symbol, bool /*isDown*/) {
    if (!symbol) return std::nullopt;
    const std::size_t mark = punctuation.find(*symbol);
    const UINT key = mark == std::string_view::npos ? static_cast<UINT>(*symbol) : punctuationKeys.at(mark);
    const std::size_t scanCode = MapVirtualKeyW(key, MAPVK_VK_TO_VSC);
    if (scanCode >= usSymbols.size() || usSymbols[scanCode] == ' ') return std::nullopt;
    return scanCode;
}

void KeyScanner::settle() {}

std::string KeyScanner::capOf(std::size_t scanCode) const {
    // Since Windows 10, this leaves a dead key that is waiting as it is.
    constexpr UINT keepsState = 1U << 2U;
    const std::array<BYTE, 256> held{};
    std::array<wchar_t, 8> text{};
    const auto code = static_cast<UINT>(scanCode);
    const int size = ToUnicode(MapVirtualKeyW(code, MAPVK_VSC_TO_VK), code, held.data(), text.data(),
                               static_cast<int>(text.size()), keepsState);
    if (size <= 0) return "";
    // Not by Caps Lock, which on a French keyboard shifts the marks too.
    CharUpperBuffW(text.data(), static_cast<DWORD>(size));
    return toUtf8({text.data(), static_cast<std::size_t>(size)});
}

}  // namespace seeker

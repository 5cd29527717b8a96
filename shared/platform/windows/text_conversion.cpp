#include "shared/platform/text_conversion.hpp"

#include <cstdlib>
#include <cstring>

#include "shared/platform/windows/win32.hpp"

namespace seeker {

std::string toUtf8(std::wstring_view text, DWORD flags) {
    constexpr std::size_t mostBytesPerUnit = 3;
    std::string utf8(mostBytesPerUnit * text.size(), '\0');
    utf8.resize(WideCharToMultiByte(CP_UTF8, flags, text.data(), static_cast<int>(text.size()), utf8.data(),
                                    static_cast<int>(utf8.size()), nullptr, nullptr));
    return utf8;
}

std::wstring toWide(std::string_view text, UINT codePage) {
    const auto size = static_cast<int>(text.size());
    std::wstring wide(text.size(), L'\0');
    wide.resize(MultiByteToWideChar(codePage, 0, text.data(), size, wide.data(), size));
    return wide;
}

Conversion convertToUtf8(std::string_view bytes, Encoding encoding) {
    if (encoding == Encoding::Windows1252) return {toUtf8(toWide(bytes, 1252))};
    std::wstring wide(bytes.size() / 2, L'\0');
    std::memcpy(wide.data(), bytes.data(), 2 * wide.size());
    if (encoding == Encoding::Utf16Big) {
        for (wchar_t& unit : wide) unit = _byteswap_ushort(unit);
    }
    if (bytes.size() % 2 != 0 || (!wide.empty() && IS_HIGH_SURROGATE(wide.back())))
        return {.fault = std::errc::invalid_argument};
    Conversion result{toUtf8(wide, WC_ERR_INVALID_CHARS)};
    if (result.utf8.empty() && !wide.empty()) result.fault = std::errc::illegal_byte_sequence;
    return result;
}

}  // namespace seeker

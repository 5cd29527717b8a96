// What the files for Windows share. Narrow text is UTF-8 throughout, which the programs' manifest arranges.
#pragma once

#include <winsock2.h>
// After it, or it would bring in the older sockets.
#include <windows.h>

#include <memory>
#include <string>
#include <string_view>
#include <system_error>

namespace seeker {

struct HandleCloser {
    void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using OwnedHandle = std::unique_ptr<void, HandleCloser>;

/// Null for the handle that stands for a failure.
[[nodiscard]] inline OwnedHandle own(HANDLE handle) {
    return OwnedHandle{handle == INVALID_HANDLE_VALUE ? nullptr : handle};
}

[[nodiscard]] inline std::error_code lastSystemError() {
    return {static_cast<int>(GetLastError()), std::system_category()};
}

/// Half a character becomes U+FFFD; with WC_ERR_INVALID_CHARS in `flags`, it makes the result empty.
[[nodiscard]] std::string toUtf8(std::wstring_view text, DWORD flags = 0);
[[nodiscard]] std::wstring toWide(std::string_view text, UINT codePage = CP_UTF8);

}  // namespace seeker

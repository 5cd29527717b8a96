#include "shared/platform/desktop/display.hpp"

#include "shared/platform/windows/win32.hpp"

namespace seeker {
namespace {

BOOL CALLBACK giveIcon(HWND window, LPARAM /*unused*/) {
    const auto load = [](int sizeMetric) {
        const int sizePx = GetSystemMetrics(sizeMetric);
        return reinterpret_cast<LPARAM>(
            LoadImageW(GetModuleHandleW(nullptr), L"PROGRAM", IMAGE_ICON, sizePx, sizePx, 0));
    };
    static const LPARAM large = load(SM_CXICON);
    static const LPARAM little = load(SM_CXSMICON);
    SendMessageW(window, WM_SETICON, ICON_BIG, large);
    SendMessageW(window, WM_SETICON, ICON_SMALL, little);
    return TRUE;
}

}  // namespace

std::shared_ptr<void> requireDisplay() {
    return nullptr;
}

void showProgramIcon() {
    EnumThreadWindows(GetCurrentThreadId(), giveIcon, 0);
}

void showFailureIfUnseen(const std::string& message) {
    const DWORD kind = GetFileType(GetStdHandle(STD_ERROR_HANDLE));
    if (kind == FILE_TYPE_DISK || kind == FILE_TYPE_PIPE || GetConsoleCP() != 0) return;
    MessageBoxW(nullptr, toWide(message).c_str(), L"Seeker", MB_ICONERROR);
}

}  // namespace seeker

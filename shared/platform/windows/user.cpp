#include "shared/platform/user.hpp"

#include <cstdlib>

#include "shared/platform/windows/win32.hpp"

namespace seeker {

std::string accountName() {
    const wchar_t* const name = _wgetenv(L"USERNAME");
    return name != nullptr ? toUtf8(name) : "";
}

std::filesystem::path settingsFolder() {
    const wchar_t* const folder = _wgetenv(L"APPDATA");
    return folder != nullptr ? folder : L"";
}

std::filesystem::path cacheFolder() {
    const wchar_t* const folder = _wgetenv(L"LOCALAPPDATA");
    return folder != nullptr ? folder : L"";
}

std::filesystem::path dataFolder() {
    return settingsFolder();
}

std::error_code checkWriteAccess(const std::filesystem::path& path) {
    // The flag lets a folder be opened.
    const OwnedHandle opened =
        own(CreateFileW(path.c_str(), FILE_WRITE_DATA, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                        nullptr, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr));
    return opened ? std::error_code{} : lastSystemError();
}

}  // namespace seeker

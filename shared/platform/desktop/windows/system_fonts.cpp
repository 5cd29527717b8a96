#include "shared/platform/desktop/system_fonts.hpp"

#include <array>

#include "shared/platform/windows/win32.hpp"

namespace seeker {

std::vector<std::filesystem::path> eastAsianFontFiles() {
    std::array<wchar_t, MAX_PATH> windows{};
    GetWindowsDirectoryW(windows.data(), MAX_PATH);
    const std::filesystem::path folder = std::filesystem::path{windows.data()} / "Fonts";
    // Microsoft YaHei, Yu Gothic and Malgun Gothic come with every Windows 10 and 11.
    return {folder / "msyhbd.ttc", folder / "YuGothB.ttc", folder / "malgunbd.ttf"};
}

}  // namespace seeker

#include "shared/platform/user.hpp"

#include <pwd.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>

namespace seeker {
namespace {

std::filesystem::path folderIn(const char* variable) {
    const char* const text = std::getenv(variable);
    return text != nullptr ? text : "";
}

std::filesystem::path xdgFolder(const char* variable, const char* withinHome) {
    std::filesystem::path folder = folderIn(variable);
    if (!folder.is_absolute()) folder = folderIn("HOME") / withinHome;
    return folder.is_absolute() ? folder : "";
}

}  // namespace

std::string accountName() {
    if (const char* const name = std::getenv("USER")) return name;
    const passwd* const account = getpwuid(getuid());
    return account != nullptr ? account->pw_name : "";
}

std::filesystem::path settingsFolder() {
    return xdgFolder("XDG_CONFIG_HOME", ".config");
}

std::filesystem::path cacheFolder() {
    return xdgFolder("XDG_CACHE_HOME", ".cache");
}

std::filesystem::path dataFolder() {
    return xdgFolder("XDG_DATA_HOME", ".local/share");
}

std::error_code checkWriteAccess(const std::filesystem::path& path) {
    return {access(path.c_str(), W_OK) == 0 ? 0 : errno, std::generic_category()};
}

}  // namespace seeker

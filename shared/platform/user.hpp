// Who runs the program, and what is theirs.
#pragma once

#include <filesystem>
#include <string>
#include <system_error>

namespace seeker {

/// As the system has it, so not yet fit to show; empty if it is unknown.
[[nodiscard]] std::string accountName();

/// Where their programs keep settings: XDG_CONFIG_HOME, or else ~/.config; on Windows, APPDATA. Empty if it
/// is not known.
[[nodiscard]] std::filesystem::path settingsFolder();

/// The same for what can be fetched again: XDG_CACHE_HOME, or else ~/.cache; on Windows, LOCALAPPDATA.
[[nodiscard]] std::filesystem::path cacheFolder();

/// The same for what they have made: XDG_DATA_HOME, or else ~/.local/share; on Windows, APPDATA.
[[nodiscard]] std::filesystem::path dataFolder();

/// Why they may not write to a file or folder; no error if they may.
[[nodiscard]] std::error_code checkWriteAccess(const std::filesystem::path& path);

}  // namespace seeker

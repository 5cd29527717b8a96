#pragma once

#include <filesystem>
#include <string_view>

namespace seeker {

/// Replaces the file, so that after a crash or a power cut it holds either all of the old bytes or all of the
/// new. Missing folders are made. On POSIX a link is followed, permissions are kept, and a new file is its
/// owner's alone; on Windows it has its folder's permissions. Throws std::runtime_error, which names the
/// file, and then leaves it as it was.
void writeFileAtomically(const std::filesystem::path& file, std::string_view bytes);

}  // namespace seeker

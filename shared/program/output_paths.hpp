// Finds out at the start whether a program can write where it has been told to. Each throws InputError, and
// passes an empty path.
#pragma once

#include <filesystem>
#include <string_view>

namespace seeker {

/// The file may lie in a state folder that has yet to be made.
void requireWritableFile(std::string_view flag, const std::filesystem::path& file,
                         const std::filesystem::path& stateFolder);

/// It need not be there yet.
void requireWritableFolder(std::string_view flag, const std::filesystem::path& folder);

/// So that a ban is not the first to find out.
void makeStateFolder(const std::filesystem::path& folder);

}  // namespace seeker

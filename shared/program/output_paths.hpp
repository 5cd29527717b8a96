// Finds out at the start whether a program can write where it has been told to. Each throws InputError, and
// passes an empty path.
#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

namespace seeker {

/// The file may lie in a state folder that has yet to be made.
void requireWritableFile(std::string_view flag, const std::filesystem::path& file,
                         const std::filesystem::path& stateFolder);

/// It need not be there yet.
void requireWritableFolder(std::string_view flag, const std::filesystem::path& folder);

struct NamedFile {
    /// Its flag, or words for it.
    std::string_view name;
    std::filesystem::path path;
};

/// One would overwrite the other. A pipe or a device, such as /dev/null, may be named twice.
void requireDistinctFiles(const std::vector<NamedFile>& files);

/// So that a ban is not the first to find out.
void makeStateFolder(const std::filesystem::path& folder);

}  // namespace seeker

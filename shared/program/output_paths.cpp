#include "shared/program/output_paths.hpp"

#include <fmt/format.h>

#include "shared/content/input_error.hpp"
#include "shared/platform/user.hpp"

namespace seeker {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuseAsUnwritable(std::string_view flag, const fs::path& path, std::error_code error) {
    throw InputError({.key = std::string{flag}},
                     fmt::format("cannot write {}: {}", path.string(), error.message()));
}

/// `probed` is the path itself, or else the folder that it would be made in.
void requireAccess(std::string_view flag, const fs::path& path, const fs::path& probed) {
    if (const std::error_code error = checkWriteAccess(probed)) refuseAsUnwritable(flag, path, error);
}

bool isSameFile(const fs::path& one, const fs::path& other) {
    std::error_code unknown;
    if (one.empty() || other.empty() || is_other(one, unknown)) return false;
    return equivalent(one, other, unknown) ||
           absolute(one, unknown).lexically_normal() == absolute(other, unknown).lexically_normal();
}

}  // namespace

void requireWritableFile(std::string_view flag, const fs::path& file, const fs::path& stateFolder) {
    if (file.empty()) return;
    std::error_code unknown;
    if (is_directory(file, unknown))
        refuseAsUnwritable(flag, file, make_error_code(std::errc::is_a_directory));
    // The server makes that folder first.
    const bool isInStateFolder =
        !stateFolder.empty() &&
        absolute(stateFolder / file.filename()).lexically_normal() == absolute(file).lexically_normal();
    if (isInStateFolder && !exists(stateFolder, unknown)) return;
    requireAccess(flag, file, exists(file, unknown) ? file : absolute(file).parent_path() / ".");
}

void requireWritableFolder(std::string_view flag, const fs::path& folder) {
    if (folder.empty()) return;
    fs::path nearest = absolute(folder);
    for (std::error_code unknown; !exists(nearest, unknown) && nearest.has_relative_path();)
        nearest = nearest.parent_path();
    requireAccess(flag, folder, nearest / ".");
}

void requireDistinctFiles(const std::vector<NamedFile>& files) {
    for (auto file = files.begin(); file != files.end(); ++file) {
        for (auto earlier = files.begin(); earlier != file; ++earlier) {
            if (isSameFile(file->path, earlier->path))
                throw InputError({.key = std::string{file->name}},
                                 fmt::format("is the same file as {}", earlier->name));
        }
    }
}

void makeStateFolder(const fs::path& folder) {
    if (std::error_code error; !folder.empty() && !create_directories(folder, error) && error)
        refuseAsUnwritable("--state-dir", folder, error);
    requireWritableFolder("--state-dir", folder);
}

}  // namespace seeker

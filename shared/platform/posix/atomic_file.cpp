#include "shared/platform/atomic_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <string>
#include <system_error>

#include "shared/platform/streams.hpp"

namespace seeker {
namespace {

void require(bool hasWorked) {
    if (!hasWorked) throw std::system_error{errno, std::generic_category()};
}

/// Beside its target, since a rename cannot cross file systems. Removed unless it has replaced the target.
class Draft {
public:
    explicit Draft(const std::filesystem::path& target)
        : path_(target.string() + ".XXXXXX"), handle_(mkostemp(path_.data(), O_CLOEXEC)) {
        require(handle_ >= 0);
    }
    ~Draft() {
        close(handle_);
        if (!path_.empty()) unlink(path_.c_str());
    }
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;

    void append(std::string_view bytes) const { require(writeAll(handle_, bytes)); }

    void replace(const std::filesystem::path& target) {
        struct stat old {};
        if (stat(target.c_str(), &old) == 0) require(fchmod(handle_, old.st_mode & ACCESSPERMS) == 0);
        require(fsync(handle_) == 0);
        std::filesystem::rename(path_, target);
        path_.clear();
    }

private:
    std::string path_;
    int handle_;
};

/// Makes a rename last. Some file systems cannot, and the file is whole either way.
void syncFolder(const std::filesystem::path& folder) {
    const int handle = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (handle < 0) return;
    fsync(handle);
    close(handle);
}

}  // namespace

void writeFileAtomically(const std::filesystem::path& file, std::string_view bytes) {
    try {
        const std::filesystem::path target = weakly_canonical(absolute(file));
        create_directories(target.parent_path());
        Draft draft{target};
        draft.append(bytes);
        draft.replace(target);
        syncFolder(target.parent_path());
    } catch (const std::system_error& error) {
        throw std::runtime_error{"cannot write " + file.string() + ": " + error.code().message()};
    }
}

}  // namespace seeker

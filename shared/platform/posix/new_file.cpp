#include "shared/platform/new_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "shared/platform/streams.hpp"

namespace seeker {
namespace {

class PosixNewFile final : public NewFile {
public:
    explicit PosixNewFile(int descriptor) : descriptor_(descriptor) {}
    ~PosixNewFile() override { close(descriptor_); }
    PosixNewFile(const PosixNewFile&) = delete;
    PosixNewFile& operator=(const PosixNewFile&) = delete;

    void append(std::span<const std::uint8_t> bytes) override {
        if (!writeAll(descriptor_, {reinterpret_cast<const char*>(bytes.data()), bytes.size()}))
            throw std::system_error{errno, std::generic_category()};
    }

private:
    int descriptor_;
};

}  // namespace

std::unique_ptr<NewFile> NewFile::create(const std::filesystem::path& path) {
    const int descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, DEFFILEMODE);
    if (descriptor >= 0) return std::make_unique<PosixNewFile>(descriptor);
    if (errno == EEXIST) return nullptr;
    throw std::system_error{errno, std::generic_category()};
}

}  // namespace seeker

#include "shared/platform/new_file.hpp"

#include "shared/platform/windows/win32.hpp"

namespace seeker {
namespace {

class WindowsNewFile final : public NewFile {
public:
    explicit WindowsNewFile(OwnedHandle handle) : handle_(std::move(handle)) {}

    void append(std::span<const std::uint8_t> bytes) override {
        for (DWORD count = 0; !bytes.empty(); bytes = bytes.subspan(count)) {
            if (WriteFile(handle_.get(), bytes.data(), static_cast<DWORD>(bytes.size()), &count, nullptr) ==
                0)
                throw std::system_error{lastSystemError()};
        }
    }

private:
    OwnedHandle handle_;
};

}  // namespace

std::unique_ptr<NewFile> NewFile::create(const std::filesystem::path& path) {
    OwnedHandle handle = own(CreateFileW(path.c_str(), GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_DELETE,
                                         nullptr, CREATE_NEW, FILE_ATTRIBUTE_NORMAL, nullptr));
    if (handle) return std::make_unique<WindowsNewFile>(std::move(handle));
    if (GetLastError() == ERROR_FILE_EXISTS) return nullptr;
    throw std::system_error{lastSystemError()};
}

}  // namespace seeker

#include "shared/platform/atomic_file.hpp"

#include <fmt/core.h>

#include <random>
#include <thread>

#include "shared/platform/windows/win32.hpp"

namespace seeker {
namespace {

void writeDraft(const std::filesystem::path& draft, std::string_view bytes) {
    const OwnedHandle file = own(
        CreateFileW(draft.c_str(), GENERIC_WRITE, 0, nullptr, CREATE_NEW, FILE_ATTRIBUTE_NORMAL, nullptr));
    DWORD written = 0;
    if (!file ||
        WriteFile(file.get(), bytes.data(), static_cast<DWORD>(bytes.size()), &written, nullptr) == 0 ||
        FlushFileBuffers(file.get()) == 0) {
        throw std::system_error{lastSystemError()};
    }
}

/// A file cannot be replaced while it is open, and a virus scanner opens each new one for a moment.
void replaceWithDraft(const std::filesystem::path& target, const std::filesystem::path& draft) {
    constexpr int tryCount = 10;
    for (int tries = 1;
         MoveFileExW(draft.c_str(), target.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) == 0;
         ++tries) {
        if (tries == tryCount) throw std::system_error{lastSystemError()};
        std::this_thread::sleep_for(std::chrono::milliseconds{10});
    }
}

}  // namespace

void writeFileAtomically(const std::filesystem::path& file, std::string_view bytes) {
    std::filesystem::path draft;
    try {
        const std::filesystem::path target = absolute(file);
        create_directories(target.parent_path());
        draft = fmt::format("{}.{:08x}", target.string(), std::random_device{}());
        writeDraft(draft, bytes);
        replaceWithDraft(target, draft);
    } catch (const std::system_error& error) {
        DeleteFileW(draft.c_str());
        throw std::runtime_error{"cannot write " + file.string() + ": " + error.code().message()};
    }
}

}  // namespace seeker

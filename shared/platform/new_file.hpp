#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>

namespace seeker {

/// A file that was not there before. It has no buffer, so what is appended outlasts a crash of the program,
/// and others may read it meanwhile. Failures throw std::system_error.
class NewFile {
public:
    /// Null if anything has that name, even a link that leads nowhere.
    [[nodiscard]] static std::unique_ptr<NewFile> create(const std::filesystem::path& path);

    virtual ~NewFile() = default;
    virtual void append(std::span<const std::uint8_t> bytes) = 0;
};

}  // namespace seeker

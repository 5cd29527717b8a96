#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace seeker {

/// A new, empty folder, removed with all that it holds when this goes.
class TemporaryFolder {
public:
    TemporaryFolder();
    ~TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    /// The path of a file in the folder, whether or not it exists.
    [[nodiscard]] std::string file(std::string_view name) const;
    /// Returns the file's path.
    std::string write(std::string_view name, std::string_view bytes) const;
    /// Throws if there is no such file.
    [[nodiscard]] std::string read(std::string_view name) const;

private:
    std::filesystem::path path_;
};

}  // namespace seeker

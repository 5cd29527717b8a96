// Commands and links can name files. These keep whatever they name inside a temporary folder.
#pragma once

#include <algorithm>

#include "tests/support/temporary_folder.hpp"

namespace seeker::fuzz {

inline const TemporaryFolder& sandbox() {
    static const TemporaryFolder folder;
    return folder;
}

/// Without slashes, a name can reach only into the folder where it starts, or with "..", the folder above.
inline std::string confined(std::string_view text) {
    std::string result{text};
    std::ranges::replace(result, '/', '_');
    return result;
}

/// Where such names start: one level down, so that ".." is still inside.
inline std::filesystem::path innerFolder() {
    static const std::filesystem::path folder = sandbox().path() / "inner";
    [[maybe_unused]] static const bool isMade = std::filesystem::create_directory(folder);
    return folder;
}

/// Returns the file's path.
inline std::string writeInner(const std::string& name, std::string_view bytes) {
    return sandbox().write((innerFolder().filename() / name).string(), bytes);
}

/// While it lives, the inner folder is the working one.
class InSandbox {
public:
    InSandbox() { std::filesystem::current_path(innerFolder()); }
    ~InSandbox() { std::filesystem::current_path(before_); }
    InSandbox(const InSandbox&) = delete;
    InSandbox& operator=(const InSandbox&) = delete;

private:
    std::filesystem::path before_ = std::filesystem::current_path();
};

}  // namespace seeker::fuzz

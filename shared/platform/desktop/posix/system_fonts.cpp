#include "shared/platform/desktop/system_fonts.hpp"

#include "shared/platform/child_process.hpp"

namespace seeker {

std::vector<std::filesystem::path> eastAsianFontFiles() {
    std::vector<std::filesystem::path> files;
    // Fontconfig's program, not its library, so that the game starts on a desktop without it.
    for (const std::string language : {"zh-cn", "ja", "ko"}) {
        const auto match = runChild({"fc-match", "--format=%{file}", "sans:bold:lang=" + language}, "", "/");
        if (match && match->hasSucceeded) files.emplace_back(match->output);
    }
    return files;
}

}  // namespace seeker

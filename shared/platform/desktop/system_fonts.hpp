#pragma once

#include <filesystem>
#include <vector>

namespace seeker {

/// The files that the system would draw Chinese, Japanese and Korean with. Some may be missing, repeated, or
/// without those characters. It can take a tenth of a second.
[[nodiscard]] std::vector<std::filesystem::path> eastAsianFontFiles();

}  // namespace seeker

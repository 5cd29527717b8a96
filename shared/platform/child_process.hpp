#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace seeker {

struct ChildResult {
    bool hasSucceeded = false;
    std::string output;
    std::string errors;
};

/// Runs a program from the search path in `folder`, with no shell between, and waits for its end. `command`
/// is its name and then its arguments. Gives nothing if it cannot be started. Throws std::runtime_error if
/// there is no room for its input.
[[nodiscard]] std::optional<ChildResult> runChild(std::vector<std::string> command, std::string_view input,
                                                  const std::filesystem::path& folder);

}  // namespace seeker

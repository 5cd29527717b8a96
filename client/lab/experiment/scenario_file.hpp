#pragma once

#include "client/lab/experiment/scenario.hpp"

namespace seeker {

/// Checks every combination, and loads all that they name. Throws InputError, naming the file, line and key.
/// Paths in it, even one inside a link, start from its folder.
[[nodiscard]] Scenario readScenario(const std::filesystem::path& file);
/// The same, for a file that has been read and parsed.
[[nodiscard]] Scenario scenarioOf(const std::filesystem::path& file, std::string text, const TomlTable& toml);

}  // namespace seeker

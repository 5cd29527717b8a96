#pragma once

#include "client/lab/experiment/scenario.hpp"

namespace seeker {

/// Nothing for a pipe, which cannot be read twice. Throws InputError.
[[nodiscard]] std::optional<std::string> sha256Of(const std::filesystem::path& file);

/// manifest.json: all that it takes to run the experiment again, and nothing of this machine or moment.
[[nodiscard]] std::string manifestOf(const Experiment& experiment);

}  // namespace seeker

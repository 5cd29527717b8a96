#pragma once

#include "client/lab/study/cohort.hpp"

namespace seeker {

/// What would mislead a reader of the report, a sentence each.
[[nodiscard]] std::vector<std::string> warningsOn(const std::vector<Cohort>& cohorts);

}  // namespace seeker

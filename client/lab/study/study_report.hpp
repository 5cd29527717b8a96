#pragma once

#include "client/lab/study/cohort.hpp"

namespace seeker {

/// report.html and plots/. Its warnings are logged too.
void writeStudyReport(const std::filesystem::path& folder, const Gathering& gathering);

}  // namespace seeker

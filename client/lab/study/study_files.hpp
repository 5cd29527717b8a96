// The two tables beside a study's report. Both number the cohorts from 1, in a column `study`.
#pragma once

#include "client/lab/study/cohort.hpp"

namespace seeker {

/// A row for each condition and figure.
[[nodiscard]] std::string studySummaryCsv(const std::vector<Cohort>& cohorts);

/// Every participant's rows, with any columns that were added to them.
[[nodiscard]] std::string allTrialsCsv(const std::vector<Cohort>& cohorts);

}  // namespace seeker

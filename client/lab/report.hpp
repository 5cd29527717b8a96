#pragma once

#include "client/lab/results.hpp"

namespace seeker {

/// Writes report.html, with its scripts and data in plots/. Without gnuplot, a note stands in for the plots.
void writeReport(const std::filesystem::path& folder, const Experiment& experiment,
                 const std::vector<Row>& rows);

}  // namespace seeker

#pragma once

#include <string>

namespace seeker {

struct Snapshot;

/// In Prometheus's text format.
[[nodiscard]] std::string metricsText(const Snapshot& snapshot);

}  // namespace seeker

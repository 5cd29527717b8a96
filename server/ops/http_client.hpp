#pragma once

#include <atomic>
#include <optional>
#include <string>

#include "shared/platform/endpoint.hpp"
#include "shared/sim/units.hpp"

namespace seeker {

/// Gives the reply's status, or nothing if none came within `patience` or before `isStopping` was set.
[[nodiscard]] std::optional<int> postJson(const Endpoint& server, const std::string& path,
                                          const std::string& json, Time patience,
                                          const std::atomic<bool>& isStopping);

}  // namespace seeker

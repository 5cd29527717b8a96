#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <string>

namespace seeker {

/// Such as "1:05", or "1:02:05".
[[nodiscard]] inline std::string clockText(double seconds) {
    const auto whole = static_cast<std::int64_t>(seconds);
    return whole < 3600 ? fmt::format("{}:{:02}", whole / 60, whole % 60)
                        : fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

}  // namespace seeker

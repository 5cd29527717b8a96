#include "shared/platform/calendar.hpp"

namespace seeker {

std::tm localTimeOf(Time unixTime) {
    const std::time_t seconds = unixTime / std::chrono::seconds{1};
    std::tm local{};
    localtime_r(&seconds, &local);
    return local;
}

}  // namespace seeker

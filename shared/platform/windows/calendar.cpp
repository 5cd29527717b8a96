#include "shared/platform/calendar.hpp"

namespace seeker {

std::tm localTimeOf(Time unixTime) {
    const std::time_t seconds = unixTime / std::chrono::seconds{1};
    // Here each thread has a result of its own. There is none past the year 3000.
    const std::tm* const local = std::localtime(&seconds);
    return local != nullptr ? *local : std::tm{.tm_mday = 1};
}

}  // namespace seeker

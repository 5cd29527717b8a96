#include "server/host/connection.hpp"

#include <fmt/format.h>

namespace seeker {
namespace {

constexpr Time greetingDeadline = std::chrono::seconds{10};
constexpr Time downloadDeadline = std::chrono::minutes{10};
constexpr Time closingDeadline = std::chrono::seconds{3};
constexpr std::size_t maxReliableBacklogBytes = std::size_t{2} * 1024 * 1024;

}  // namespace

std::optional<std::string> Connection::reasonToClose(Time now, Time timeout,
                                                     std::size_t reliableBacklogBytes) const {
    if (phase == Phase::Closing) return std::nullopt;
    if (now - lastHeardAt > timeout)
        return fmt::format("Timed out: the server heard nothing for {:g} s.", toMs(timeout) / 1000);
    const Time inPhase = now - phaseSince;
    if ((!isAdmitted() && inPhase > greetingDeadline) ||
        (phase == Phase::Downloading && inPhase > downloadDeadline))
        return "Timed out: joining took too long.";
    if (reliableBacklogBytes > maxReliableBacklogBytes) return "The connection is too slow to keep up.";
    return std::nullopt;
}

bool Connection::isOverdueToClose(Time now) const {
    return phase == Phase::Closing && now - phaseSince > closingDeadline;
}

}  // namespace seeker

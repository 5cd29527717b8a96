#include "shared/recording/moment.hpp"

#include "shared/protocol/roster_change.hpp"

namespace seeker {
namespace {

constexpr std::size_t keptChatLines = 8;
constexpr int keptChatMs = 15'000;
/// Keeps sums of times from overflowing, whatever a file says. It lies past the year 4000.
constexpr std::uint64_t unixUsMask = (std::uint64_t{1} << 56) - 1;

}  // namespace

void Moment::apply(const TickRecord& record, Tick recordTick, int tickMs) {
    tick = recordTick;
    const auto dueUs = static_cast<std::uint64_t>((unixTime + std::chrono::milliseconds{tickMs}).count());
    unixTime = Time{(dueUs + static_cast<std::uint64_t>(record.lateUs)) & unixUsMask};

    frame.resize(record.bodies.size());
    controls.resize(record.bodies.size());
    for (std::size_t slot = 0; slot < frame.size(); ++slot) {
        const SteeredBody after = changed({frame[slot], controls[slot]}, record.bodies[slot], tickMs);
        frame[slot] = after.body;
        controls[slot] = after.controls;
    }
    nextId += record.skippedIds + static_cast<ProjectileId>(record.launches.size());

    applyChange(roster, record.roster);
    if (record.standing) standing = *record.standing;
    if (record.props) props = *record.props;
    for (const TickRecord::Line& spoken : record.chat) chat.push_back({tick - spoken.ticksAgo, spoken.line});
    while (chat.size() > keptChatLines || (!chat.empty() && (tick - chat.front().tick) * tickMs > keptChatMs))
        chat.erase(chat.begin());
}

}  // namespace seeker

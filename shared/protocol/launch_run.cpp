#include "shared/protocol/launch_run.hpp"

#include "shared/protocol/wire.hpp"

namespace seeker {
namespace {

/// Leaves room for the largest launch and the end of the run.
constexpr std::size_t maxRunBits = (maxRunBytes - 12) * 8;

/// What launches in a row tend to share.
struct Style {
    WeaponId weapon = 0;
    bool hasTarget = true;
    bool hasAim = false;

    friend bool operator==(Style, Style) = default;
};

/// Codes one bit for "another like the last". Returns false at the end of the run.
template <class Stream>
bool codeStyle(Stream& stream, Style& current, std::optional<Style> next) {
    bool isAlike = next == current;
    stream.flag(isAlike);
    if (isAlike) return true;
    if (!codePresence(stream, next)) return false;
    stream.golomb(next->weapon, 1);
    stream.flag(next->hasTarget);
    stream.flag(next->hasAim);
    current = *next;
    return true;
}

template <class Stream, class LaunchValue>
void codeLaunch(Stream& stream, LaunchValue& launch, Style style, int bitsPerSlot) {
    stream.bits(launch.shooter, bitsPerSlot);
    if (style.hasTarget) stream.bits(launch.target, bitsPerSlot);
    if (style.hasAim) codeAim(stream, *launch.aim);
}

}  // namespace

std::size_t writeLaunchRun(BitWriter& writer, ProjectileId firstId, std::span<const Launch> launches,
                           std::size_t slotCount) {
    const std::size_t endBit = writer.bitCount() + maxRunBits;
    const auto bitsPerSlot = static_cast<int>(std::bit_width(slotCount - 1));
    writer.bits(firstId, 32);
    writer.bits(bitsPerSlot, 4);
    Style style;
    std::size_t count = 0;
    for (; count < launches.size() && writer.bitCount() < endBit; ++count) {
        const Launch& launch = launches[count];
        codeStyle(writer, style, Style{launch.weapon, launch.target != noSlot, launch.aim.has_value()});
        codeLaunch(writer, launch, style, bitsPerSlot);
    }
    codeStyle(writer, style, std::nullopt);
    return count;
}

void readLaunchRun(BitReader& reader, Tick tick, std::vector<NumberedLaunch>& launches) {
    ProjectileId id = 0;
    int bitsPerSlot = 0;
    reader.bits(id, 32);
    reader.bits(bitsPerSlot, 4);
    reader.require(bitsPerSlot <= slotBits);
    Style style;
    while (codeStyle(reader, style, std::nullopt)) {
        Launch launch{.tick = tick, .weapon = style.weapon};
        if (style.hasAim) launch.aim.emplace();
        codeLaunch(reader, launch, style, bitsPerSlot);
        launches.push_back({id++, launch});
    }
}

}  // namespace seeker

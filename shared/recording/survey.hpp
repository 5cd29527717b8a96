// What one pass over a recording finds. The file has no index, so that one which is cut off lacks nothing.
#pragma once

#include "shared/recording/record_reader.hpp"

namespace seeker {

/// Items in the order of their ticks, and never more than a limit: as more come, they are kept further apart.
template <class Item>
class ThinnedList {
public:
    static constexpr std::size_t maxItems = 2048;

    void add(const Item& item) {
        if (!items_.empty() && item.tick - items_.back().tick < spacingTicks_) return;
        items_.push_back(item);
        if (items_.size() <= maxItems) return;
        spacingTicks_ = std::max<Tick>(1, 2 * spacingTicks_);
        for (const Item& each : std::exchange(items_, {})) add(each);
    }

    [[nodiscard]] const std::vector<Item>& items() const { return items_; }

private:
    std::vector<Item> items_;
    Tick spacingTicks_ = 0;
};

struct KeyFrame {
    Tick tick = 0;
    std::uint64_t offset = 0;
    /// See TickRecord.
    std::uint32_t reachTicks = 0;
};

/// A kill or a capture.
struct Highlight {
    Tick tick = 0;
    /// Of whoever did it.
    Team team = Team::None;
    Slot actor = noSlot;
    Slot victim = noSlot;
};

/// Both ends are in it.
struct TickSpan {
    [[nodiscard]] Tick count() const { return last - first + 1; }

    Tick first = 0;
    Tick last = -1;
};

struct Survey {
    static constexpr std::size_t maxPlayers = 4096;

    [[nodiscard]] bool isComplete() const { return hasEnd && !hasDamage; }

    TickSpan span;
    /// Fewer than the span, if it has gaps.
    Tick tickCount = 0;
    TickSpan longestUnbroken;
    bool hasEnd = false;
    bool hasDamage = false;

    /// Bots too, in the order that they came.
    std::vector<std::string> players;
    ThinnedList<KeyFrame> keys;
    ThinnedList<Highlight> kills;
    ThinnedList<Highlight> captures;
};

/// Reads all the records that are left.
[[nodiscard]] Survey surveyOf(RecordReader& records);

}  // namespace seeker

#include "client/replica/track_store.hpp"

namespace seeker {

TrackStore::TrackStore(int tickMs)
    : tickMs_(tickMs),
      keptTicks_(Horizons{tickMs}.kept),
      frames_(keptTicks_),
      relative_(keptTicks_),
      absolute_(keptTicks_) {}

bool TrackStore::Partial::isWhole(Tick wanted) const {
    if (tick != wanted || blockCount == 0) return false;
    return blocks.to_ullong() == (std::uint64_t{1} << blockCount) - 1;
}

void TrackStore::clear() {
    completeTick_.reset();
    for (Stored& stored : frames_) stored.tick = noTick;
    for (Partial& partial : relative_) partial.tick = noTick;
    for (Partial& partial : absolute_) partial.tick = noTick;
}

void TrackStore::add(const TrackPiece& piece) {
    const TrackAddress& address = piece.address;
    if (completeTick_ && (address.tick <= *completeTick_ || address.tick >= *completeTick_ + keptTicks_))
        return;

    Partial& partial = (address.isAbsolute ? absolute_ : relative_)[address.tick];
    if (partial.tick != address.tick) {
        partial.tick = address.tick;
        partial.blocks.reset();
        partial.blockCount = 0;
    }
    const std::size_t firstSlot = address.block * slotsPerBlock;
    const std::size_t endSlot = firstSlot + piece.block.count;
    if (partial.changes.size() < endSlot) partial.changes.resize(endSlot);
    std::copy_n(piece.block.changes.begin(), piece.block.count,
                partial.changes.begin() + static_cast<std::ptrdiff_t>(firstSlot));
    partial.blocks.set(address.block);
    if (piece.block.isLast) {
        partial.blockCount = address.block + 1U;
        partial.slotCount = endSlot;
    }

    if (!completeTick_) {
        if (!address.isAbsolute || !partial.isWhole(address.tick)) return;
        firstTick_ = address.tick;
        complete(partial, {});
    }
    for (Tick next = *completeTick_ + 1;; ++next) {
        if (absolute_[next].isWhole(next)) {
            complete(absolute_[next], {});
        } else if (relative_[next].isWhole(next)) {
            complete(relative_[next], frames_[next - 1].frame);
        } else {
            return;
        }
    }
}

void TrackStore::complete(const Partial& partial, const Frame& before) {
    Stored& stored = frames_[partial.tick];
    stored.tick = partial.tick;
    stored.frame.resize(partial.slotCount);
    for (std::size_t slot = 0; slot < partial.slotCount; ++slot) {
        stored.frame[slot] =
            applyChange(slot < before.size() ? before[slot] : Body{}, partial.changes[slot], tickMs_);
    }
    completeTick_ = partial.tick;
}

const Frame* TrackStore::find(Tick tick) const {
    return frames_[tick].tick == tick ? &frames_[tick].frame : nullptr;
}

}  // namespace seeker

#include "client/replica/track_store.hpp"

namespace seeker {

TrackStore::TrackStore(const Arena& arena)
    : keptTicks_(Horizons{arena.tickMs}.kept), tracks_(arena), frames_(keptTicks_), partials_(keptTicks_) {}

void TrackStore::clear() {
    completeTick_.reset();
    for (Stored& stored : frames_) stored.tick = noTick;
    for (Partial& partial : partials_) partial = {};
}

void TrackStore::add(const TrackPiece& piece) {
    const TrackAddress& address = piece.address;
    if (completeTick_ && (address.tick <= *completeTick_ || address.tick >= *completeTick_ + keptTicks_))
        return;

    Partial& partial = partials_[address.tick];
    if (partial.tick != address.tick) {
        partial = {
            .tick = address.tick, .isAbsolute = address.isAbsolute, .changes = std::move(spareChanges_)};
        partial.changes.clear();
    }
    if (partial.pieces[address.piece] || partial.changes.size() + piece.changes.size() > maxChangesPerTick)
        return;
    partial.pieces.set(address.piece);
    partial.changes.insert(partial.changes.end(), piece.changes.begin(), piece.changes.end());
    if (address.isLast) partial.pieceCount = address.piece + 1U;

    if (!completeTick_) {
        if (!partial.isAbsolute || !partial.isWhole(address.tick)) return;
        firstTick_ = address.tick;
        complete(partial);
    }
    for (Tick next = *completeTick_ + 1; partials_[next].isWhole(next); ++next) complete(partials_[next]);
}

void TrackStore::complete(Partial& partial) {
    if (partial.isAbsolute) tracks_.clear();
    tracks_.apply(partial.changes);
    Stored& stored = frames_[partial.tick];
    stored.tick = partial.tick;
    stored.frame.resize(tracks_.all().size());
    std::ranges::transform(tracks_.all(), stored.frame.begin(), &Track::body);
    stored.controls.resize(stored.frame.size());
    std::ranges::transform(tracks_.all(), stored.controls.begin(), &Track::controls);
    completeTick_ = partial.tick;
    spareChanges_ = std::move(partial.changes);
    partial = {};
}

const Frame* TrackStore::find(Tick tick) const {
    return frames_[tick].tick == tick ? &frames_[tick].frame : nullptr;
}

}  // namespace seeker

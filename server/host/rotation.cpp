#include "server/host/rotation.hpp"

namespace seeker {

Rotation::Rotation(Arenas arenas, const std::shared_ptr<const Arena>& current)
    : arenas_(std::move(arenas)), index_(!arenas_.empty() && arenas_[0] == current ? 1 : 0) {}

void Rotation::setArenas(Arenas arenas, const std::shared_ptr<const Arena>& current) {
    const auto mapName = [](const auto& arena) { return arena->mapName; };
    if (!std::ranges::equal(arenas, arenas_, {}, mapName, mapName)) index_ = 0;
    arenas_ = std::move(arenas);
    if (next_) next_->mapName = arenaAfter(current)->mapName;
}

std::shared_ptr<const Arena> Rotation::takeArenaIfDue(const Match& match,
                                                      const std::shared_ptr<const Arena>& current,
                                                      Time intermission) {
    if (!match.standing().isOver) return nullptr;
    std::shared_ptr<const Arena> arena = arenaAfter(current);
    if (!next_) next_ = {arena->mapName, match.tick() + intermission / current->tickLength()};
    if (match.tick() < next_->startTick) return nullptr;
    ++index_;
    return arena;
}

std::shared_ptr<const Arena> Rotation::arenaAfter(const std::shared_ptr<const Arena>& current) const {
    return arenas_.empty() ? current : arenas_[index_ % arenas_.size()];
}

}  // namespace seeker

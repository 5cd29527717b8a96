#include "server/host/rotation.hpp"

#include <fmt/core.h>

namespace seeker {

Rotation::Rotation(RotationMaps maps, const Stage& current, Chores& chores, Log log)
    : maps_(std::move(maps)),
      chores_(chores),
      log_(std::move(log)),
      index_(!maps_.empty() && maps_[0]->checked.lock() == current.venue->arena ? 1 : 0) {
    prepareNext(current);
}

void Rotation::setMaps(RotationMaps maps, const Stage& current) {
    if (maps == maps_) return;
    const auto titleOf = [](const auto& map) { return map->title; };
    if (!std::ranges::equal(maps, maps_, {}, titleOf, titleOf)) index_ = 0;
    maps_ = std::move(maps);
    prepareNext(current);
}

void Rotation::prefer(std::shared_ptr<const RotationMap> map, const Stage& current) {
    preferred_ = std::move(map);
    prepareNext(current);
}

bool Rotation::isDue(const Stage& current, Time intermission) {
    const Match& match = current.match;
    if (!match.standing().isOver) return false;
    if (!next_)
        next_ = {preparedMap_ ? preparedMap_->title : match.arena().mapName,
                 match.tick() + intermission / match.arena().tickLength()};
    return match.tick() >= next_->startTick;
}

std::shared_ptr<const Venue> Rotation::takeVenue(const Stage& current) {
    if (!preparedMap_ || (!preferred_ && failuresInARow_ >= maps_.size())) return current.venue;
    if (!isDone(prepared_)) return nullptr;

    const bool wasPreferred = std::exchange(preferred_, nullptr) != nullptr;
    if (preparedMap_ == nextMap()) ++index_;
    const std::shared_ptr<const RotationMap> map = std::exchange(preparedMap_, nullptr);
    try {
        std::shared_ptr<const Venue> venue = prepared_.get();
        given_ = {map, venue};
        return venue;
    } catch (const std::exception& error) {
        if (log_) log_(fmt::format("the rotation passes over {}: {}", map->title, error.what()));
        if (wasPreferred) return current.venue;
        ++failuresInARow_;
        prepareNext(current);
        return nullptr;
    }
}

void Rotation::onMatchStarted(const Stage& current) {
    next_.reset();
    preferred_.reset();
    failuresInARow_ = 0;
    prepareNext(current);
}

void Rotation::stop() {
    preparedMap_.reset();
    if (prepared_.valid() && !isDone(prepared_)) chores_.discard(std::move(prepared_));
}

std::shared_ptr<const RotationMap> Rotation::nextMap() const {
    return preferred_ || maps_.empty() ? preferred_ : maps_[index_ % maps_.size()];
}

void Rotation::prepareNext(const Stage& current) {
    const std::shared_ptr<const RotationMap> map = nextMap();
    if (next_) next_->mapName = map ? map->title : current.match.arena().mapName;
    if (std::exchange(preparedMap_, map) == map) return;
    chores_.discard(std::exchange(prepared_, {}));
    if (!map) return;
    std::shared_ptr<const Venue> held = map == given_.first ? given_.second.lock() : nullptr;
    if (map->checked.lock() == current.venue->arena) held = current.venue;
    prepared_ = chores_.start(
        [map, held = std::move(held)] { return held ? held : std::make_shared<const Venue>(map->read()); });
}

}  // namespace seeker

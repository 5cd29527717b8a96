#include "client/replica/delta_samples.hpp"

namespace seeker {
namespace {

std::size_t placeOf(Tick tick) {
    return static_cast<std::size_t>(tick) % keptSamples;
}

}  // namespace

std::optional<GridPoint> DeltaSamples::decode(ProjectileId id, Tick tick, const DeltaCode& code) const {
    std::array<GridPoint, maxBaselines> points{};
    const auto found = indexes_.find(id);
    for (std::size_t index = 0; index < code.baselines.count; ++index) {
        if (found == indexes_.end()) return std::nullopt;
        const Tick baselineTick = tick - code.baselines.ticks[index];
        const Sample& sample = histories_[found->second].samples[placeOf(baselineTick)];
        if (sample.tick != static_cast<std::uint32_t>(baselineTick)) return std::nullopt;
        points[index] = sample.position;
    }
    return offsetBy(predictPosition(code.baselines, points), 1, code.residual);
}

Vec3 DeltaSamples::store(ProjectileId id, Tick tick, const GridPoint& position) {
    auto found = indexes_.find(id);
    if (found == indexes_.end()) {
        if (freeIndexes_.empty()) {
            freeIndexes_.push_back(static_cast<std::uint32_t>(histories_.size()));
            histories_.emplace_back();
        }
        found = indexes_.emplace(id, freeIndexes_.back()).first;
        freeIndexes_.pop_back();
        histories_[found->second] = {};
    }
    History& history = histories_[found->second];
    if (history.newestTick - tick >= keptSamples) return {};
    Vec3 step;
    if (const Tick gap = tick - history.newestTick; gap > 0 && gap < keptSamples) {
        const GridPoint& before = history.samples[placeOf(history.newestTick)].position;
        step = fromGrid(offsetBy(position, -1, before)) * (1 / static_cast<float>(gap));
    }
    history.newestTick = std::max(history.newestTick, tick);
    history.samples[placeOf(tick)] = {static_cast<std::uint32_t>(tick), position};
    return step;
}

void DeltaSamples::forgetStale(Tick newestTick) {
    for (auto entry = indexes_.begin(); entry != indexes_.end();) {
        if (newestTick - histories_[entry->second].newestTick > 2 * keptSamples) {
            freeIndexes_.push_back(entry->second);
            entry = indexes_.erase(entry);
        } else {
            ++entry;
        }
    }
}

void DeltaSamples::clear() {
    *this = {};
}

}  // namespace seeker

#include "shared/sim/id_index.hpp"

#include <algorithm>

namespace seeker {

std::uint32_t IdIndex::find(ProjectileId id) const {
    const auto found = directory_.find(id / pageSize);
    return found == directory_.end() ? absent : pages_[found->second].values[id % pageSize];
}

void IdIndex::set(ProjectileId id, std::uint32_t value) {
    auto found = directory_.find(id / pageSize);
    if (found == directory_.end()) {
        if (freePages_.empty()) {
            freePages_.push_back(static_cast<std::uint32_t>(pages_.size()));
            pages_.emplace_back().values.fill(absent);
            freePages_.reserve(pages_.capacity());
        }
        found = directory_.emplace(id / pageSize, freePages_.back()).first;
        freePages_.pop_back();
    }
    std::uint32_t& held = pages_[found->second].values[id % pageSize];
    if (held == absent) ++size_;
    held = value;
}

void IdIndex::erase(ProjectileId id) {
    const std::uint32_t place = directory_.find(id / pageSize)->second;
    Page& page = pages_[place];
    page.values[id % pageSize] = absent;
    --size_;
    if (std::ranges::count(page.values, absent) < pageSize) return;
    directory_.erase(id / pageSize);
    freePages_.push_back(place);
}

void IdIndex::clear() {
    directory_.clear();
    pages_.clear();
    freePages_.clear();
    size_ = 0;
}

}  // namespace seeker

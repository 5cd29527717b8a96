#include "client/view/trails.hpp"

namespace seeker {

void Trails::advance(float seconds) {
    nowS_ += seconds;
    std::erase_if(trails_, [this](const auto& entry) {
        return nowS_ - entry.second.marks.back().timeS > entry.second.style.lifeS;
    });
}

void Trails::extend(std::uint64_t key, Vec3 position, const Style& style) {
    const Mark head{position, nowS_};
    const auto found = trails_.find(key);
    if (found == trails_.end()) {
        const std::size_t room = style.isImportant ? maxTrails : maxTrails - reservedTrails;
        if (trails_.size() < room) trails_.emplace(key, Trail{style, {head, head}});
        return;
    }
    std::vector<Mark>& marks = found->second.marks;
    const double spacingS = style.lifeS / (pointsPerTrail - 2);
    if (marks.back().timeS - marks[marks.size() - 2].timeS < spacingS) marks.pop_back();
    if (marks.size() == pointsPerTrail) marks.erase(marks.begin());
    marks.push_back(head);
}

Trails::Streak Trails::streakOf(const Trail& trail, std::size_t endIndex) const {
    const Style& style = trail.style;
    const auto ageShare = [&](const Mark& mark) {
        return std::min(static_cast<float>(nowS_ - mark.timeS) / style.lifeS, 1.F);
    };
    const Mark& from = trail.marks[endIndex - 1];
    const Mark& to = trail.marks[endIndex];
    return {from.position, to.position, style.widthM * (1 + ageShare(to)),
            style.colour.faded(1 - ageShare(from)), style.colour.faded(1 - ageShare(to))};
}

}  // namespace seeker

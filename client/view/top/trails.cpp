#include "client/view/top/trails.hpp"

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

void Trails::draw(DrawList& list, const TopCamera& camera) const {
    for (const auto& [key, trail] : trails_) {
        const Style& style = trail.style;
        const auto ageShare = [&](const Mark& mark) {
            return std::min(static_cast<float>(nowS_ - mark.timeS) / style.lifeS, 1.F);
        };
        for (std::size_t index = 1; index < trail.marks.size(); ++index) {
            const Mark& from = trail.marks[index - 1];
            const Mark& to = trail.marks[index];
            if (!camera.sees(to.position, distance(from.position, to.position))) continue;
            list.streak(camera.toScreen(from.position), camera.toScreen(to.position),
                        style.widthM * (1 + ageShare(to)) * camera.pixelsPerMetre(),
                        style.colour.faded(1 - ageShare(from)), style.colour.faded(1 - ageShare(to)));
        }
    }
}

}  // namespace seeker

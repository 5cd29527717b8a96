#include "client/app/summary.hpp"

#include <fmt/core.h>

namespace seeker {

void Summary::addFrame(const Scene& scene, std::span<const Kill> kills) {
    ++frames_;
    if (scene.ownShip && ship_ && scene.ownShip->life == ship_->life) {
        metresFlown_ += distance(ship_->position, scene.ownShip->position);
    }
    ship_ = scene.ownShip;
    if (ship_) topSpeedMps_ = std::max(topSpeedMps_, std::hypot(ship_->velocity.x, ship_->velocity.y));

    for (const SceneEffect& effect : scene.effects) {
        const bool isOwn = effect.shooter == scene.ownSlot;
        if (effect.kind == SceneEffect::Kind::Launch) {
            ++shotsSeen_;
            if (isOwn) ++shotsFired_;
        }
        const bool hitAnother = effect.victim != noSlot && effect.victim != scene.ownSlot;
        if (effect.kind == SceneEffect::Kind::Explosion && isOwn && hitAnother) ++hitsLanded_;
    }
    for (const Kill& kill : kills) {
        if (kill.victim == scene.ownSlot) {
            ++deaths_;
        } else if (kill.killer == scene.ownSlot) {
            ++kills_;
        }
    }
}

std::string Summary::json() const {
    return fmt::format(R"({{"frames":{},"metres_flown":{:.1f},"top_speed_mps":{:.1f},"shots_seen":{},)"
                       R"("shots_fired":{},"hits_landed":{},"kills":{},"deaths":{},"desyncs":{}}})",
                       frames_, metresFlown_, topSpeedMps_, shotsSeen_, shotsFired_, hitsLanded_, kills_,
                       deaths_, desyncs_);
}

}  // namespace seeker

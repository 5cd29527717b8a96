#include "client/app/summary.hpp"

#include <nlohmann/json.hpp>

#include "client/hud/scoreboard.hpp"

namespace seeker {
namespace {

constexpr std::size_t keptChatLines = 100;

const char* wordFor(Team team) {
    if (team == Team::None) return "none";
    return team == Team::Blue ? "blue" : "orange";
}

double toTenths(double value) {
    return std::round(value * 10) / 10;
}

}  // namespace

void Summary::addFrame(const Scene& scene, std::span<const Kill> kills) {
    ++frames_;
    if (scene.ownShip && ship_ && scene.ownShip->life == ship_->life) {
        metresFlown_ += distance(ship_->position, scene.ownShip->position);
    }
    ship_ = scene.ownShip;
    if (ship_) topSpeedMps_ = std::max(topSpeedMps_, std::hypot(ship_->velocity.x, ship_->velocity.y));

    for (const SceneEffect& effect : scene.effects) {
        const bool isOwn = effect.shooter == scene.ownSlot && scene.ownSlot != noSlot;
        if (effect.kind == SceneEffect::Kind::Launch) {
            ++shotsSeen_;
            if (isOwn) ++shotsFired_;
        }
        if (isOwnHit(effect, scene.ownSlot)) ++hitsLanded_;
    }
    for (const Kill& kill : kills) {
        if (kill.victim == scene.ownSlot) {
            ++deaths_;
        } else if (kill.killer == scene.ownSlot && scene.ownSlot != noSlot) {
            ++kills_;
        }
    }
}

void Summary::addChat(const ChatLine& line) {
    chat_.push_back(line);
    if (chat_.size() > keptChatLines) chat_.pop_front();
}

std::string Summary::json() const {
    using Json = nlohmann::ordered_json;
    Json scoreboard = Json::array();
    for (const PlayerRecord* player : rankPlayers(roster_)) {
        scoreboard.push_back({{"name", player->name},
                              {"team", wordFor(player->team)},
                              {"score", player->score},
                              {"deaths", player->deaths}});
    }
    Json chat = Json::array();
    for (const ChatLine& line : chat_) chat.push_back({{"name", line.name}, {"text", line.text}});
    Json summary{{"frames", frames_},
                 {"view", view_},
                 {"metres_flown", toTenths(metresFlown_)},
                 {"top_speed_mps", toTenths(topSpeedMps_)},
                 {"shots_seen", shotsSeen_},
                 {"shots_fired", shotsFired_},
                 {"hits_landed", hitsLanded_},
                 {"kills", kills_},
                 {"deaths", deaths_},
                 {"desyncs", desyncs_},
                 {"scoreboard", scoreboard},
                 {"chat", chat}};
    if (watchedTick_) summary["tick"] = *watchedTick_;
    return summary.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace seeker

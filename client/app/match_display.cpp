#include "client/app/match_display.hpp"

#include <spdlog/spdlog.h>

#include "client/view/top/ground_painter.hpp"

namespace seeker {

struct MatchDisplay::Stage {
    Stage(std::shared_ptr<const Arena> shown, Box window)
        : arena(std::move(shown)), ground(arena->terrain), view(*arena, {window}) {}

    std::shared_ptr<const Arena> arena;
    GroundPainter ground;
    MatchView view;
    Follower follower;
    /// Empty just after a cut, so that landing in a finished match plays no fanfare.
    std::optional<bool> isOver = false;
    Overlays overlays;
    std::optional<MatchView::Layers> layers;
    DrawList chat;
};

MatchDisplay::MatchDisplay(const Preferences& preferences, Controls& controls)
    : preferences_(preferences), controls_(controls) {}

MatchDisplay::~MatchDisplay() = default;

void MatchDisplay::open(std::shared_ptr<const Arena> arena, Box window) {
    stage_ = std::make_unique<Stage>(std::move(arena), window);
}

void MatchDisplay::close() {
    stage_.reset();
}

const Arena* MatchDisplay::arena() const {
    return stage_ ? stage_->arena.get() : nullptr;
}

MatchView& MatchDisplay::view() {
    return stage_->view;
}

Follower& MatchDisplay::follower() {
    return stage_->follower;
}

Layout MatchDisplay::layout() const {
    return Layout{stage_->view.topCamera().window(), stage_->overlays};
}

bool MatchDisplay::hasFrame() const {
    return stage_ && stage_->layers;
}

View MatchDisplay::chooseView() {
    if (controls_.takePresses(Action::ChangeView) % 2 == 1 && chasePainter_.isUsable())
        wantedView_ = preferences_.view == View::Top ? View::Chase : View::Top;
    if (preferences_.view == View::Top || chasePainter_.isUsable()) return preferences_.view;
    // Once for the program, not for each match.
    static bool hasTold = false;
    if (!std::exchange(hasTold, true)) {
        const ChatLine line{.text = "The chase view needs OpenGL 2.1, so this is the view from above."};
        spdlog::warn("{}", line.text);
        chat_.add(line);
    }
    return View::Top;
}

void MatchDisplay::readControls(const FrameInfo& frame) {
    const int zoomSteps = controls_.takePresses(Action::ZoomIn) - controls_.takePresses(Action::ZoomOut);
    if (controls_.isHeld(Action::Scoreboard) || stage_->isOver == true) {
        stage_->view.hud().turnPages(-zoomSteps);
    } else {
        zoom_.step(zoomSteps);
    }
    stage_->view.configure({frame.window, chooseView(), preferences_.detail, chasePainter_.isUsable(),
                            zoom_.advance(frame.seconds), controls_.isHeld(Action::LookBack)});
    stage_->follower.step(controls_.takePresses(Action::FollowNext) + controls_.takePresses(Action::Fire) -
                          controls_.takePresses(Action::FollowPrevious));
    if (controls_.takePresses(Action::FollowShipOrMissile) % 2 == 1) stage_->follower.toggleMissiles();
}

void MatchDisplay::spectate(const Scene& scene, const Input& input, float seconds) {
    const auto isHeld = [this](Action action) { return controls_.isHeld(action) ? 1.F : 0.F; };
    Camera& camera = stage_->view.camera();
    stage_->follower.steer({static_cast<float>(input.turn) / fullTurn, static_cast<float>(input.throttle),
                            isHeld(Action::Climb) - isHeld(Action::Descend)},
                           stage_->arena->terrain, camera, seconds);
    stage_->follower.update(scene, camera, seconds);
}

void MatchDisplay::hear(const ChatLine& line) {
    spdlog::info("{}chat: {}{}{}", line.isForTeam ? "team " : "", line.name, line.name.empty() ? "" : ": ",
                 line.text);
    chat_.add(line);
    sound_.cue(Cue::Chat);
}

void MatchDisplay::report(const PostedKill& posted, HudState state) {
    const Kill& kill = posted.kill;
    state.roster = posted.parties;
    stage_->view.hud().report(kill, state);
    const bool isOwn = kill.killer == state.scene.ownSlot && kill.killer != noSlot;
    const char* const nameless = kill.killer == noSlot ? "a stray shot" : state.gunName();
    spdlog::info("{} destroyed {} with {}", isOwn ? "you" : state.nameOf(kill.killer, nameless),
                 state.nameOf(kill.victim, state.gunName()), state.weaponOf(kill.weapon).name);
}

void MatchDisplay::report(const Feat& feat, const HudState& state) {
    Tidings tidings = tidingsOf(feat, state);
    if (tidings.text.empty()) return;
    spdlog::info("news: {}", tidings.text);
    if (tidings.mood == Tidings::Mood::Gain) sound_.cue(Cue::Pickup);
    if (tidings.mood == Tidings::Mood::Good) sound_.cue(Cue::Triumph);
    if (tidings.mood == Tidings::Mood::Bad) sound_.cue(Cue::Alarm);
    stage_->view.hud().report(std::move(tidings));
}

void MatchDisplay::cut() {
    stage_->view.cut();
    stage_->view.hud() = {};
    stage_->follower.cut();
    stage_->isOver.reset();
    chat_ = {};
}

void MatchDisplay::show(const HudState& state, float matchSeconds) {
    Stage& stage = *stage_;
    const bool isOver = state.match.standing.isOver;
    if (std::exchange(stage.isOver, isOver) == false && isOver) sound_.cue(Cue::MatchEnd);
    stage.overlays = state.overlays;
    stage.layers = stage.view.build(state, matchSeconds);
    stage.chat.clear();
    chat_.draw(stage.chat, layout());
}

void MatchDisplay::playSounds(const Scene& scene, float seconds) {
    const Camera& camera = stage_->view.camera();
    sound_.face(camera.headingDeg());
    sound_.update(scene, *stage_->arena, camera.centre(), preferences_.volume, seconds);
}

void MatchDisplay::drawWorld(sf::RenderTarget& target, Painter& painter) {
    const MatchView::Layers layers = stage_->layers.value();
    if (layers.chase != nullptr) {
        chasePainter_.draw(target, *layers.chase, painter.atlas());
    } else {
        stage_->ground.draw(target, stage_->view.topCamera());
        painter.draw(target, *layers.world);
    }
}

void MatchDisplay::drawHud(sf::RenderTarget& target, Painter& painter) {
    const MatchView::Layers layers = stage_->layers.value();
    painter.draw(target, *layers.markers);
    if (layers.ride != nullptr) chasePainter_.draw(target, *layers.ride, painter.atlas());
    stage_->ground.drawWhole(target, layout().minimap());
    painter.draw(target, *layers.hud);
    painter.draw(target, stage_->chat);
    painter.draw(target, *layers.overHud);
}

}  // namespace seeker

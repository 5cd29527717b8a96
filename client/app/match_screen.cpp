#include "client/app/match_screen.hpp"

#include <spdlog/spdlog.h>

#include "client/app/lock_chooser.hpp"
#include "client/ui/hud.hpp"
#include "client/ui/markers.hpp"
#include "client/ui/status_page.hpp"
#include "client/view/ground_painter.hpp"
#include "client/view/world_view.hpp"

namespace seeker {
namespace {

/// Covers what the view draws beyond the window, and how far the camera may move in a frame.
constexpr float sceneMarginM = 100;
/// They come last.
constexpr int hintsBesidesFlying = 2;

}  // namespace

struct MatchScreen::Stage {
    Stage(std::shared_ptr<const Arena> shown, Box window)
        : arena(std::move(shown)),
          camera({window.width, window.height}),
          ground(arena->terrain),
          world(*arena) {
        camera.jumpTo({arena->terrain.widthM() / 2, arena->terrain.depthM() / 2, 0});
    }

    std::shared_ptr<const Arena> arena;
    Camera camera;
    GroundPainter ground;
    WorldView world;
    DrawList markers;
    Hud hud;
    LockChooser lock;
    Slot ownSlot = noSlot;
    /// From the bottom up; empty until the player's ship has been seen.
    std::vector<const DrawList*> layers;
};

MatchScreen::MatchScreen(Session& session, LabOverlay& lab, NetLog* netLog, std::string serverAddress,
                         bool hasAutopilot)
    : session_(session),
      lab_(lab),
      netLog_(netLog),
      serverAddress_(std::move(serverAddress)),
      hasAutopilot_(hasAutopilot) {
    if (hasAutopilot) {
        keyHints_.erase(keyHints_.begin(), keyHints_.end() - hintsBesidesFlying);
        keyHints_.insert(keyHints_.begin(), {"Autopilot", "is flying"});
    }
}

MatchScreen::~MatchScreen() = default;

void MatchScreen::handle(const sf::Event& event) {
    if (isEscape(event)) wantsToLeave_ = true;
    controls_.handle(event);
    lab_.handle(event);
}

bool MatchScreen::update(const FrameInfo& frame) {
    if (stage_ && !hasAutopilot_) steer(frame.seconds);
    session_.update(frame.now);
    if (netLog_ != nullptr) netLog_->update(frame.now, session_.stats());
    summary_.setDesyncs(session_.stats().desyncs);
    if (session_.state() == SessionState::Ended) return false;

    if (session_.state() == SessionState::Playing) {
        showMatch(frame);
    } else {
        stage_.reset();
    }
    if (!stage_ || stage_->layers.empty()) showProgress(frame.window);
    return !wantsToLeave_;
}

void MatchScreen::steer(float seconds) {
    input_ = controls_.read(*stage_->arena, seconds);
    const int lockPresses = controls_.takeLockPresses();
    if (const Body* ship = session_.predictedShip()) {
        input_.lock = stage_->lock.choose(session_.frame(), stage_->arena->terrain, stage_->ownSlot, *ship,
                                          lockPresses);
    }
    session_.setControls(input_);
}

void MatchScreen::showMatch(const FrameInfo& frame) {
    if (!stage_ || stage_->arena != session_.arena()) {
        stage_ = std::make_unique<Stage>(session_.arena(), frame.window);
        spdlog::info("playing {} on {}", stage_->arena->mapName, session_.serverName());
    }
    Stage& stage = *stage_;
    stage.camera.resize({frame.window.width, frame.window.height});
    lab_.update(frame, session_.stats());
    SceneRequest request = stage.camera.area(sceneMarginM);
    lab_.applyTo(request);
    const Scene& scene = session_.buildScene(request);
    stage.ownSlot = scene.ownSlot;
    if (scene.ownShip) stage.camera.follow(*scene.ownShip, frame.seconds);
    if (hasAutopilot_ && scene.latestShot) input_.weapon = scene.latestShot->weapon;

    const HudState state{*stage.arena, scene, session_.roster(), input_, keyHints_};
    const std::vector<Kill> kills = session_.takeKills();
    summary_.addFrame(scene, kills);
    for (const Kill& kill : kills) {
        stage.hud.report(kill, state);
        if (kill.killer == scene.ownSlot)
            spdlog::info("you destroyed {}", state.nameOf(kill.victim, "a turret"));
    }

    if (stage.layers.empty() && !scene.ownShip && scene.status.respawnTicks == 0) return;
    stage.markers.clear();
    lab_.drawTruth(stage.markers, stage.camera);
    drawMarkers(stage.markers, state, stage.camera);
    stage.layers = {&stage.world.build(scene, stage.camera, frame.seconds), &stage.markers,
                    &stage.hud.build(state, frame.window, frame.seconds)};
}

void MatchScreen::showProgress(Box window) {
    StatusPage page{.headline = "Connecting to " + serverAddress_, .hint = "Esc cancels"};
    if (session_.state() != SessionState::Connecting) {
        page.headline = "Joining " + session_.serverName();
        page.detail = "Downloading the map and the weapons";
        page.progress = session_.downloadedShare();
    }
    progress_.clear();
    drawStatusPage(progress_, page, window);
}

void MatchScreen::draw(sf::RenderTarget& target, Painter& painter) {
    if (!stage_ || stage_->layers.empty()) {
        painter.draw(target, progress_);
        return;
    }
    stage_->ground.draw(target, stage_->camera);
    for (const DrawList* layer : stage_->layers) painter.draw(target, *layer);
}

}  // namespace seeker

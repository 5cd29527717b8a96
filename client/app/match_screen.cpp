#include "client/app/match_screen.hpp"

#include <spdlog/spdlog.h>

#include <SFML/System/String.hpp>
#include <SFML/Window/Clipboard.hpp>

#include "client/app/match_view.hpp"
#include "client/hud/interruption_notice.hpp"
#include "client/hud/lobby_panel.hpp"
#include "client/input/event_filter.hpp"
#include "client/input/lock_chooser.hpp"
#include "client/menu/status_page.hpp"
#include "client/view/top/ground_painter.hpp"
#include "server/host/local_server.hpp"
#include "shared/content/names.hpp"
#include "shared/program/common_settings.hpp"

namespace seeker {

namespace {

/// A pilot who is down for longer than this watches the others, after a look at the wreck.
constexpr int longWaitMs = 8000;
constexpr float wreckS = 2;

bool isPaste(const Event& event) {
    if (event.type != Event::KeyPressed) return false;
    return (event.key == Key::V && event.withControl) || (event.key == Key::Insert && event.withShift);
}

}  // namespace

struct MatchScreen::Stage {
    Stage(std::shared_ptr<const Arena> shown, Box window)
        : arena(std::move(shown)), ground(arena->terrain), view(*arena, {window}) {}

    std::shared_ptr<const Arena> arena;
    GroundPainter ground;
    MatchView view;
    Follower follower;
    LockChooser lock;
    Slot ownSlot = noSlot;
    bool isOver = false;
    float downForS = 0;
    Overlays overlays;
    /// As last logged.
    std::string place;
    /// Empty until there has been a ship to look at.
    std::optional<MatchView::Layers> layers;
    DrawList chat;
};

MatchScreen::MatchScreen(Session& session, LabOverlay& lab, NetLog* netLog, std::string serverAddress,
                         bool hasAutopilot, const Preferences& preferences)
    : session_(session),
      lab_(lab),
      netLog_(netLog),
      serverAddress_(std::move(serverAddress)),
      hasAutopilot_(hasAutopilot),
      preferences_(preferences) {}

MatchScreen::~MatchScreen() = default;

void MatchScreen::handle(const Event& event) {
    lab_.handle(event);
    if (chat_.isOpen()) {
        if (isPaste(event)) {
            const sf::String pasted = sf::Clipboard::getString();
            chat_.paste(std::u32string{pasted.begin(), pasted.end()});
        }
        if (const auto line = chat_.handle(event)) session_.say(*line, chat_.isForTeam());
        return;
    }
    if (pressLobbyButton(event)) return;
    controls_.handle(event);
    readMatchControls();
    // At once, or the first letters of a quick typist would fly the ship.
    if (controls_.takePresses(Action::Chat) > 0 && stage_) chat_.open();
    if (controls_.takePresses(Action::TeamChat) > 0 && stage_)
        chat_.open(session_.match().standing.sides() == Sides::Two || session_.ownRecord() == nullptr);
    wantsMenu_ = wantsMenu_ || isEscape(event);
    if (chat_.isOpen() || isEscape(event)) controls_.releaseAll();
}

bool MatchScreen::pressLobbyButton(const Event& event) {
    if (pressedButton(event) != Button{MouseButton::Left} || !stage_ || !stage_->overlays.lobby) return false;
    const std::optional<LobbyButton> button = lobbyButtonAt(
        Point{sf::Vector2i{event.xPx, event.yPx}}, Layout{stage_->view.camera().window(), stage_->overlays});
    // Where the lobby has no such button, the click fires.
    if (button == LobbyButton::ChangeTeam && session_.match().standing.sides() != Sides::Two) return false;
    if (button == LobbyButton::Ready) session_.toggleReady();
    if (button == LobbyButton::ChangeTeam) session_.changeTeam();
    wantsPanel_ = wantsPanel_ || button == LobbyButton::Panel;
    return button.has_value();
}

void MatchScreen::readMatchControls() {
    if (controls_.takePresses(Action::Ready) > 0) session_.toggleReady();
    if (controls_.takePresses(Action::ChangeTeam) > 0) session_.changeTeam();
    if (controls_.takePresses(Action::MatchPanel) > 0) wantsPanel_ = true;
}

bool MatchScreen::update(const FrameInfo& frame) {
    if (stage_ && !hasAutopilot_) steer(frame.seconds);
    session_.update(frame.now);
    if (netLog_ != nullptr) netLog_->update(frame.now, session_.stats());
    summary_.setDesyncs(session_.stats().desyncs);
    hearChat(frame.seconds);
    if (session_.state() == SessionState::Playing) {
        showMatch(frame);
    } else {
        sound_.rest();
        if (session_.state() == SessionState::Ended) return false;
        stage_.reset();
    }
    if (!stage_ || !stage_->layers) showProgress(frame.window);
    showInterruption(frame);
    return true;
}

void MatchScreen::showInterruption(const FrameInfo& frame) {
    const std::optional<Interruption>& interruption = session_.interruption();
    if (std::exchange(wasInterrupted_, interruption.has_value()) != interruption.has_value())
        spdlog::info(interruption ? "lost the server; reconnecting" : "back in touch with the server");
    notice_.clear();
    if (interruption)
        drawInterruptionNotice(notice_, frame.window, interruption->reason,
                               toMs(interruption->giveUpAt - frame.now) / 1000);
}

void MatchScreen::steer(float seconds) {
    const Body* ship = session_.predictedShip();
    const Camera& camera = stage_->view.camera();
    if (ship != nullptr && camera.isFromAbove()) {
        controls_.aimFrom(camera.toScreen(ship->position()), degFromAngle(ship->heading));
    } else if (ship != nullptr) {
        controls_.aimAlong(camera.window());
    }
    input_ = controls_.read(*stage_->arena, seconds);

    const int lockPresses = controls_.takeLockPresses();
    if (ship != nullptr) {
        input_.lock = stage_->lock.choose(session_.frame(), stage_->arena->terrain, stage_->ownSlot, *ship,
                                          lockPresses, session_.replica()->predictor().status().isLocked());
    }
    session_.setControls(input_);
}

View MatchScreen::chooseView() {
    if (controls_.takePresses(Action::ChangeView) % 2 == 1)
        wantedView_ = preferences_.view == View::Top ? View::Chase : View::Top;
    if (preferences_.view == View::Top || chasePainter_.isUsable()) return preferences_.view;
    if (!std::exchange(hasToldOfShaders_, true)) {
        const ChatLine line{.text = "The chase view needs OpenGL 2.1, so this is the view from above."};
        spdlog::warn("{}", line.text);
        chat_.add(line);
    }
    return View::Top;
}

void MatchScreen::followForSpectator(const Scene& scene, float seconds) {
    const auto isHeld = [this](Action action) { return controls_.isHeld(action) ? 1.F : 0.F; };
    Camera& camera = stage_->view.camera();
    stage_->follower.steer({static_cast<float>(input_.turn) / fullTurn, static_cast<float>(input_.throttle),
                            isHeld(Action::Climb) - isHeld(Action::Descend)},
                           stage_->arena->terrain, camera, seconds);
    stage_->follower.update(scene, camera, seconds);
}

void MatchScreen::readViewControls(const FrameInfo& frame) {
    const int zoomSteps = controls_.takePresses(Action::ZoomIn) - controls_.takePresses(Action::ZoomOut);
    if (controls_.isHeld(Action::Scoreboard) || stage_->isOver) {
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

void MatchScreen::hearChat(float seconds) {
    chat_.advance(seconds);
    for (const ChatLine& line : session_.takeChat()) {
        spdlog::info("{}chat: {}{}{}", line.isForTeam ? "team " : "", line.name,
                     line.name.empty() ? "" : ": ", line.text);
        chat_.add(line);
        summary_.addChat(line);
        sound_.cue(Cue::Chat);
    }
}

void MatchScreen::showMatch(const FrameInfo& frame) {
    if (!stage_ || stage_->arena != session_.arena()) {
        stage_ = std::make_unique<Stage>(session_.arena(), frame.window);
        spdlog::info("playing {} on {}", stage_->arena->mapName, session_.serverName());
    }
    Stage& stage = *stage_;
    readViewControls(frame);
    Camera& camera = stage.view.camera();
    summary_.setView(viewNames.at(static_cast<std::size_t>(stage.view.view())));
    lab_.update(frame, session_.stats());
    SceneRequest request = stage.view.request();
    lab_.applyTo(request);
    session_.setTechniques(lab_.techniques());
    const Scene& scene = session_.buildScene(request);
    stage.ownSlot = scene.ownSlot;
    const bool isSpectator = scene.ownSlot == noSlot && session_.replica()->isLive();
    const bool waitsLong = !scene.ownShip && (stage.downForS > 0 ||
                                              scene.status.respawnTicks * stage.arena->tickMs > longWaitMs);
    stage.downForS = waitsLong ? stage.downForS + frame.seconds : 0;
    if (isSpectator) followForSpectator(scene, frame.seconds);
    if (stage.downForS > wreckS) stage.follower.update(scene, camera, frame.seconds);
    stage.overlays = {.netGraph = lab_.showsGraph(),
                      .labPanel = lab_.showsPanel(),
                      .chat = chat_.isShown(),
                      .lobby = session_.match().standing.isLobby,
                      .radar = !camera.isFromAbove()};

    const std::vector<KeyHint> hints = keyHints(isSpectator);
    const HudState state{
        .arena = *stage.arena,
        .scene = scene,
        .roster = session_.roster(),
        .match = session_.match(),
        .controls = hasAutopilot_ ? session_.sentInput() : input_,
        .keyHints = hints,
        .secondsLeft = secondsLeft(),
        .wantsScoreboard = controls_.isHeld(Action::Scoreboard),
        .follower = isSpectator ? &stage.follower : nullptr,
        .overlays = stage.overlays,
        .props = &session_.props(),
        .lobbyKeys = {controls_.keyName(Action::Ready), controls_.keyName(Action::ChangeTeam),
                      controls_.keyName(Action::MatchPanel), panelTitle_}};
    reportKills(state);
    reportFeats(state);
    logPlace(state);
    summary_.setRoster(session_.roster());
    if (state.match.standing.isOver && !stage.isOver) sound_.cue(Cue::MatchEnd);
    stage.isOver = state.match.standing.isOver;

    if (!stage.layers && !isSpectator && !scene.ownShip && scene.status.respawnTicks == 0) return;
    const bool isPaused = state.match.evening.isPaused;
    stage.layers = stage.view.build(state, isPaused ? 0 : frame.seconds);
    const Truth truth = lab_.truthWithin(request);
    stage.view.addGhosts(truth.ships, truth.projectiles);
    stage.chat.clear();
    chat_.draw(stage.chat, Layout{frame.window});
    if (isPaused) return sound_.rest();
    sound_.face(camera.headingDeg());
    sound_.update(scene, *stage.arena, camera.centre(), preferences_.volume, frame.seconds);
}

void MatchScreen::reportKills(HudState state) {
    std::vector<Kill> kills;
    for (const auto& [kill, parties] : session_.takeKills()) {
        kills.push_back(kill);
        state.roster = parties;
        stage_->view.hud().report(kill, state);
        const bool isOwn = kill.killer == state.scene.ownSlot && kill.killer != noSlot;
        const char* const nameless = kill.killer == noSlot ? "a stray shot" : state.gunName();
        spdlog::info("{} destroyed {} with {}", isOwn ? "you" : state.nameOf(kill.killer, nameless),
                     state.nameOf(kill.victim, state.gunName()), state.weaponOf(kill.weapon).name);
    }
    summary_.addFrame(state.scene, kills);
}

void MatchScreen::reportFeats(const HudState& state) {
    for (const Feat& feat : session_.takeFeats()) {
        Tidings tidings = tidingsOf(feat, state);
        if (tidings.text.empty()) continue;
        spdlog::info("news: {}", tidings.text);
        if (tidings.mood == Tidings::Mood::Gain) sound_.cue(Cue::Pickup);
        if (tidings.mood == Tidings::Mood::Good) sound_.cue(Cue::Triumph);
        if (tidings.mood == Tidings::Mood::Bad) sound_.cue(Cue::Alarm);
        stage_->view.hud().report(std::move(tidings));
    }
}

void MatchScreen::logPlace(const HudState& state) {
    const Standing& standing = state.match.standing;
    const PlayerRecord* own = state.playerIn(state.scene.ownSlot);
    if (own == nullptr) return;
    const std::string place =
        fmt::format("{}: {}, team {}{}", standing.isLobby ? "lobby" : "match", factsOf(standing.mode).name,
                    fields::nameAmong(teamNames, own->team), own->isReady ? ", ready" : "");
    if (std::exchange(stage_->place, place) != place) spdlog::info("{}", place);
}

std::vector<KeyHint> MatchScreen::keyHints(bool isSpectator) const {
    std::vector<KeyHint> hints = isSpectator ? controls_.spectatorHints() : controls_.hints();
    if (hasAutopilot_ && !isSpectator) {
        // They come last.
        constexpr int hintsBesidesFlying = 3;
        hints.erase(hints.begin(), hints.end() - hintsBesidesFlying);
        hints.insert(hints.begin(), {"Autopilot", "is flying"});
    }
    if (session_.match().standing.sides() == Sides::Two)
        hints.insert(hints.end() - 2, {controls_.keyName(Action::TeamChat), "team chat"});
    if (!panelTitle_.empty())
        hints.insert(hints.end() - 1, {controls_.keyName(Action::MatchPanel), lowerCase(panelTitle_)});
    return hints;
}

std::optional<double> MatchScreen::secondsLeft() const {
    const MatchNotice& match = session_.match();
    if (match.next) return session_.secondsUntil(match.next->startTick);
    if (match.standing.endTick) return session_.secondsUntil(*match.standing.endTick);
    return std::nullopt;
}

void MatchScreen::showProgress(Box window) {
    StatusPage page{.headline = "Connecting to " + serverAddress_, .hint = "Esc cancels"};
    if (session_.state() != SessionState::Connecting) {
        page.headline = "Joining " + session_.serverName();
        page.detail = "Downloading the map and the weapons";
        page.progress = session_.downloadedShare();
        if (session_.match().evening.isPaused)
            page.detail = "The match is paused. You join it when it goes on";
    }
    progress_.clear();
    drawStatusPage(progress_, page, window);
}

void MatchScreen::draw(sf::RenderTarget& target, Painter& painter) {
    if (!stage_ || !stage_->layers) {
        painter.draw(target, progress_);
        painter.draw(target, notice_);
        return;
    }
    const MatchView::Layers layers = *stage_->layers;
    const TopCamera& camera = stage_->view.topCamera();
    if (layers.chase != nullptr) {
        chasePainter_.draw(target, *layers.chase, painter.atlas());
    } else {
        stage_->ground.draw(target, camera);
        painter.draw(target, *layers.world);
    }
    painter.draw(target, *layers.markers);
    if (layers.ride != nullptr) chasePainter_.draw(target, *layers.ride, painter.atlas());
    stage_->ground.drawWhole(target, Layout{camera.window(), stage_->overlays}.minimap());
    painter.draw(target, *layers.hud);
    painter.draw(target, stage_->chat);
    painter.draw(target, *layers.overHud);
    painter.draw(target, notice_);
}

}  // namespace seeker

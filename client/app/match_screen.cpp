#include "client/app/match_screen.hpp"

#include <spdlog/spdlog.h>

#include <SFML/System/String.hpp>
#include <SFML/Window/Clipboard.hpp>

#include "client/hud/interruption_notice.hpp"
#include "client/hud/lobby_panel.hpp"
#include "client/input/event_filter.hpp"
#include "client/menu/status_page.hpp"
#include "server/host/local_server.hpp"
#include "shared/content/names.hpp"
#include "shared/content/player_text.hpp"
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

MatchScreen::MatchScreen(Session& session, const Preferences& preferences, Options options)
    : session_(session),
      lab_(options.lab),
      netLog_(options.netLog),
      serverAddress_(std::move(options.serverAddress)),
      hasAutopilot_(options.hasAutopilot),
      preferences_(preferences) {}

void MatchScreen::handle(const Event& event) {
    if (isBlind()) return controls_.handle(event);
    if (lab_->handle(event)) return;
    Chat& chat = display_.chat();
    if (chat.isOpen()) {
        if (isPaste(event)) {
            const sf::String pasted = sf::Clipboard::getString();
            chat.paste(std::u32string{pasted.begin(), pasted.end()});
        }
        if (const auto line = chat.handle(event)) session_.say(*line, chat.isForTeam());
        return;
    }
    if (pressLobbyButton(event)) return;
    if (sortie_ && sortie_->ownSlot == noSlot && pressedButton(event) == Button{MouseButton::Left}) {
        sortie_->click = Point{sf::Vector2i{event.xPx, event.yPx}};
        return;
    }
    controls_.handle(event);
    readMatchControls();
    // At once, or the first letters of a quick typist would fly the ship.
    if (controls_.takePresses(Action::Chat) > 0 && sortie_) chat.open();
    if (controls_.takePresses(Action::TeamChat) > 0 && sortie_)
        chat.open(session_.match().standing.sides() == Sides::Two || session_.ownRecord() == nullptr);
    wantsMenu_ = wantsMenu_ || isEscape(event);
    if (chat.isOpen() || isEscape(event)) controls_.releaseAll();
}

bool MatchScreen::pressLobbyButton(const Event& event) {
    if (pressedButton(event) != Button{MouseButton::Left} || !display_.hasFrame() ||
        !display_.layout().overlays.lobby)
        return false;
    const std::optional<LobbyButton> button =
        lobbyButtonAt(Point{sf::Vector2i{event.xPx, event.yPx}}, display_.layout());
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
    if (sortie_ && !hasAutopilot_) steer(frame.seconds);
    session_.update(frame.now);
    if (netLog_ != nullptr) netLog_->update(frame.now, session_.stats());
    summary_.setDesyncs(session_.stats().desyncs);
    display_.chat().advance(frame.seconds);
    if (!isBlind()) hearChat();
    if (session_.state() == SessionState::Playing) {
        showMatch(frame);
    } else {
        display_.rest();
        if (session_.state() == SessionState::Ended) return false;
        display_.close();
        sortie_.reset();
    }
    if (isBlind()) return true;
    if (!display_.hasFrame()) showProgress(frame.window);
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
    const Camera& camera = display_.view().camera();
    if (ship != nullptr && camera.isFromAbove()) {
        controls_.aimFrom(camera.toScreen(ship->position()), degFromAngle(ship->heading));
    } else if (ship != nullptr) {
        controls_.aimAlong(camera.window());
    }
    input_ = controls_.read(*display_.arena(), seconds);

    const int lockPresses = controls_.takeLockPresses();
    if (ship != nullptr) {
        input_.lock =
            sortie_->lock.choose(session_.frame(), display_.arena()->terrain, sortie_->ownSlot, *ship,
                                 lockPresses, session_.replica()->predictor().status().isLocked());
    }
    session_.setControls(input_);
}

void MatchScreen::hearChat() {
    for (const ChatLine& line : session_.takeChat()) {
        display_.hear(line);
        summary_.addChat(line);
    }
    for (const RecordingNotice& notice : session_.recorder().logNotices()) {
        if (notice.isFailure) display_.chat().add({.text = cleanText(notice.text, maxLineCharacters)});
    }
}

void MatchScreen::showMatch(const FrameInfo& frame) {
    if (display_.arena() != session_.arena().get()) {
        display_.open(session_.arena(), frame.window);
        sortie_ = std::make_unique<Sortie>(Sortie{KillCam{session_.arena()->tickMs}});
        spdlog::info("playing {} on {}", session_.arena()->mapName, session_.serverName());
    }
    if (sortie_->killCam.isShowing() && controls_.takePresses(Action::Fire) > 0) {
        sortie_->killCam.skip();
        spdlog::info("kill cam skipped");
    }
    display_.readControls(frame);
    MatchView& view = display_.view();
    view_ = view.view();
    summary_.setView(viewNames.at(static_cast<std::size_t>(view_)));
    SceneRequest request = view.request();
    if (!isBlind()) {
        lab_->update(frame, session_.stats());
        lab_->applyTo(request);
        session_.setTechniques(lab_->techniques());
    }
    const Scene& live = session_.buildScene(request);
    sortie_->ownSlot = live.ownSlot;
    const bool isSpectator = live.ownSlot == noSlot && session_.replica()->isLive();
    const bool isPaused = session_.match().evening.isPaused;
    const float matchSeconds = isPaused ? 0 : frame.seconds;
    const std::optional<Point> click = std::exchange(sortie_->click, std::nullopt);
    if (isSpectator && click && !display_.follower().pick(live, view.camera(), *click))
        display_.follower().step(1);
    if (isSpectator) display_.spectate(live, input_, frame.seconds);
    const Scene& scene = isSpectator ? live : directCamera(live, matchSeconds);

    const std::vector<KeyHint> hints = keyHints(isSpectator);
    const HudState state = hudStateFor(scene, isSpectator, hints);
    reportNews(live, state);
    logPlace(state);
    summary_.setRoster(session_.roster());

    if (!display_.hasFrame() && !isSpectator && !live.ownShip && live.status.respawnTicks == 0) return;
    display_.show(state, matchSeconds);
    if (!isBlind() && !sortie_->killCam.isShowing()) {
        const Truth truth = lab_->truthWithin(request);
        view.addGhosts(truth.ships, truth.projectiles);
    }
    isPaused ? display_.rest() : display_.playSounds(scene, frame.seconds);
}

const Scene& MatchScreen::directCamera(const Scene& live, float seconds) {
    Sortie& sortie = *sortie_;
    Camera& camera = display_.view().camera();
    const bool waitsLong =
        !live.ownShip &&
        (sortie.downForS > 0 || live.status.respawnTicks * display_.arena()->tickMs > longWaitMs);
    sortie.downForS = waitsLong ? sortie.downForS + seconds : 0;

    if (preferences_.showsKillCam) {
        sortie.killCam.watch(live, seconds);
    } else {
        sortie.killCam.skip();
    }
    const bool isReplaying = sortie.killCam.isShowing();
    if (std::exchange(sortie.wasReplaying, isReplaying) != isReplaying) {
        display_.view().cut();
        if (isReplaying) spdlog::info("kill cam");
    }
    if (isReplaying) {
        sortie.killCam.aim(camera, seconds);
        return sortie.killCam.scene();
    }
    if (sortie.downForS > wreckS) display_.follower().update(live, camera, seconds);
    return live;
}

HudState MatchScreen::hudStateFor(const Scene& scene, bool isSpectator, std::span<const KeyHint> hints) {
    return {.arena = *display_.arena(),
            .scene = scene,
            .roster = session_.roster(),
            .match = session_.match(),
            .controls = hasAutopilot_ ? session_.sentInput() : input_,
            .keyHints = hints,
            .secondsLeft = secondsLeft(),
            .wantsScoreboard = controls_.isHeld(Action::Scoreboard),
            .follower = isSpectator ? &display_.follower() : nullptr,
            .overlays = {.netGraph = !isBlind() && lab_->showsGraph(),
                         .labPanel = !isBlind() && lab_->showsPanel(),
                         .chat = display_.chat().isShown(),
                         .lobby = session_.match().standing.isLobby,
                         .radar = !display_.view().camera().isFromAbove()},
            .props = &session_.props(),
            .lobbyKeys = {controls_.keyName(Action::Ready), controls_.keyName(Action::ChangeTeam),
                          controls_.keyName(Action::MatchPanel), panelTitle_},
            .isRecorded = session_.recorder().isRecording(),
            .showsPings = !isBlind(),
            .killCamKey = sortie_->killCam.isShowing() ? controls_.keyName(Action::Fire) : ""};
}

void MatchScreen::reportNews(const Scene& live, const HudState& state) {
    std::vector<Kill> kills;
    for (const PostedKill& posted : session_.takeKills()) {
        kills.push_back(posted.kill);
        display_.report(posted, state);
        if (posted.kill.victim == live.ownSlot) sortie_->killCam.noteDeath(posted.kill);
    }
    summary_.addFrame(live, kills);
    for (const Feat& feat : session_.takeFeats()) display_.report(feat, state);
}

void MatchScreen::logPlace(const HudState& state) {
    const Standing& standing = state.match.standing;
    const PlayerRecord* own = state.playerIn(state.scene.ownSlot);
    if (own == nullptr) return;
    const std::string place =
        fmt::format("{}: {}, team {}{}", standing.isLobby ? "lobby" : "match", factsOf(standing.mode).name,
                    fields::nameAmong(teamNames, own->team), own->isReady ? ", ready" : "");
    if (std::exchange(sortie_->place, place) != place) spdlog::info("{}", place);
}

std::vector<KeyHint> MatchScreen::keyHints(bool isSpectator) const {
    if (isBlind()) return controls_.trialHints();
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
    if (timeLeft_) return toMs(*timeLeft_) / 1000;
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
    if (display_.hasFrame()) {
        display_.drawWorld(target, painter);
        display_.drawHud(target, painter);
    } else {
        painter.draw(target, progress_);
    }
    painter.draw(target, notice_);
}

}  // namespace seeker

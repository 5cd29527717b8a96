#include "client/app/game.hpp"

#include <spdlog/spdlog.h>

#include <thread>

#include "client/menu/menu_widgets.hpp"
#include "server/host/local_server.hpp"
#include "shared/content/player_text.hpp"
#include "shared/platform/clock.hpp"

namespace seeker {
namespace {

constexpr float bannerS = 8;
constexpr float pauseAgainS = 1;
/// How full the bar is at each step of joining.
constexpr float findingShare = 0.1F;
constexpr float connectingShare = 0.3F;
constexpr float downloadingShare = 0.5F;

/// The built-in maps, starting with `first`.
std::vector<std::string> rotationFrom(const std::string& first) {
    std::vector<std::string> maps{builtInMapNames().begin(), builtInMapNames().end()};
    if (std::ranges::find(maps, first) == maps.end()) maps.push_back(first);
    std::rotate(maps.begin(), std::ranges::find(maps, first), maps.end());
    return maps;
}

ServerSettings settingsFor(const HostWish& wish, ServerSettings settings) {
    settings.map.nameOrFile = wish.match.map;
    settings.isMapChosen = true;
    settings.host.match.bots = wish.match.bots;
    settings.host.match.botSkill = wish.match.botSkill;
    settings.host.match.mode = wish.match.mode;
    settings.host.password = wish.password;
    if (!wish.isOnLan) return settings;
    settings.host.name = wish.name;
    if (settings.rotation.empty()) settings.rotation = rotationFrom(wish.match.map);
    return settings;
}

/// For work that cannot be interrupted, and that nothing must ever wait for.
template <class Work>
auto startDetached(Work work) {
    std::packaged_task<decltype(work())()> task{std::move(work)};
    auto result = task.get_future();
    std::thread{std::move(task)}.detach();
    return result;
}

}  // namespace

Game::Game(const PlayOptions& options, PreferencesFile& preferences, VisitLogs logs)
    : options_(options),
      preferences_(preferences),
      logs_(logs),
      menu_(preferences.values(), {options.address, options.session.password, options.session.isSpectator},
            options.recordingsFolder),
      session_(options.session) {
    menu_.tell(preferences.damage());
}

Game::~Game() {
    leave();
}

void Game::start(Destination destination) {
    isFromFlags_ = true;
    connect(std::move(destination));
}

void Game::startJoining() {
    grant(JoinWish{options_.address, options_.session.password, options_.session.isSpectator});
    isFromFlags_ = true;
}

void Game::grant(const HostWish& wish) {
    isFromFlags_ = hasStartFailed_ = false;
    session_.password = wish.password;
    session_.isSpectator = options_.session.isSpectator;
    isStartingServer_ = true;
    destination_ = std::async(std::launch::async, [settings = settingsFor(wish, options_.match), wish] {
        return startOwnServer(settings, wish.isOnLan);
    });
    menu_.showProgress("Loading the map…", findingShare);
}

void Game::grant(const JoinWish& wish) {
    isFromFlags_ = hasStartFailed_ = false;
    session_.password = wish.password;
    session_.isSpectator = wish.isSpectator;
    isStartingServer_ = false;
    destination_ = startDetached([address = wish.address] { return Destination{resolve(address)}; });
    menu_.showProgress("Looking up " + wish.address + "…", findingShare);
}

void Game::grant(const WatchWish& wish) {
    recording_ = startDetached([file = wish.file] {
        auto recording = std::make_shared<const Recording>(file);
        recording->requireTicks();
        return recording;
    });
    menu_.showProgress("Reading the recording…", downloadingShare);
}

void Game::awaitRecording() {
    if (!recording_.valid() || !isDone(recording_)) return;
    try {
        watch(recording_.get(), 0);
    } catch (const std::exception& error) {
        spdlog::error("{}", error.what());
        menu_.reportFailure(error.what());
    }
}

void Game::watch(std::shared_ptr<const Recording> recording, double fromSecond) {
    watch_.emplace(std::move(recording), fromSecond, preferences_.values());
    backdrop_.reset();
    menu_.close();
}

void Game::updateWatch(const FrameInfo& frame) {
    if (const std::optional<View> view = watch_->takeViewRequest()) preferences_.values().view = *view;
    watch_->hold(menu_.isOpen());
    std::ignore = watch_->update(frame);
    if (watch_->takeMenuRequest()) menu_.openOverMatch(describeMatch());
}

Screen* Game::matchScreen() {
    if (watch_) return &*watch_;
    return visit_ ? &visit_->screen() : nullptr;
}

std::filesystem::path Game::recordFolder() const {
    return preferences_.values().recordsMatches ? options_.recordingsFolder : "";
}

void Game::grant(const CommandWish& wish) {
    if (LocalServer* server = matchBehind().server) answer_ = server->command(wish.line);
}

MatchBehind Game::matchBehind() {
    if (!hasJoined_) return {.isWatched = watch_.has_value()};
    const Destination& destination = visit_->destination();
    return {&visit_->session(), destination.ownServer.get(), destination.ownServer && !destination.isOnLan};
}

void Game::hearAnswer() {
    if (!answer_.valid() || !isDone(answer_)) return;
    std::string text = answer_.get().text;
    text[0] = static_cast<char>(std::toupper(text[0]));
    if (menu_.isOpen()) menu_.tell(text + ".");
}

void Game::pauseForMenu(float seconds) {
    const MatchBehind match = matchBehind();
    if (!match.isAlone) return;
    if (!menu_.isOpen()) {
        if (std::exchange(sincePauseS_, std::nullopt)) match.server->command("resume");
        return;
    }
    // A match that the panel begins is not paused, and cannot be joined while it is.
    const MatchNotice& notice = match.session->match();
    const bool isRunning = match.session->state() == SessionState::Playing && !notice.evening.isPaused &&
                           !notice.standing.isLobby;
    if (sincePauseS_) *sincePauseS_ += seconds;
    if (!isRunning || sincePauseS_.value_or(pauseAgainS) < pauseAgainS) return;
    match.server->command("pause");
    sincePauseS_ = 0;
}

void Game::awaitDestination() {
    if (!destination_.valid() || !isDone(destination_)) return;
    try {
        connect(destination_.get());
    } catch (const std::exception& error) {
        spdlog::error("{}", error.what());
        noteFailure();
        menu_.reportFailure(
            fmt::format("Could not {}: {}", isStartingServer_ ? "start" : "join", error.what()));
    }
}

void Game::connect(Destination destination) {
    session_.name = preferences_.values().name;
    session_.unixOffset = unixNow() - steadyNow();
    visit_.emplace(std::move(destination), session_, options_, preferences_.values(), logs_);
    showJoining();
}

void Game::showJoining() {
    const Session& session = visit_->session();
    if (session.state() == SessionState::Connecting) {
        menu_.showProgress("Connecting to " + visit_->destination().endpoint.text() + "…", connectingShare);
    } else if (session.state() == SessionState::Downloading) {
        menu_.showProgress(session.match().evening.isPaused
                               ? "The match is paused. You join it when it goes on."
                               : "Downloading the map of " + session.serverName() + "…",
                           std::lerp(downloadingShare, 1.F, session.downloadedShare()));
    } else {
        hasJoined_ = true;
        bannerLeftS_ = visit_->destination().isOnLan ? bannerS : 0;
        // A log's totals cannot start again, so it covers one match.
        logs_ = {};
        backdrop_.reset();
        menu_.close();
    }
}

void Game::updateVisit(const FrameInfo& frame) {
    hearAnswer();
    pauseForMenu(frame.seconds);
    visit_->session().setRecordFolder(recordFolder());
    visit_->screen().setPanelTitle(matchBehind().panelTitle());
    if (const std::optional<View> view = visit_->screen().takeViewRequest())
        preferences_.values().view = *view;
    if (!visit_->screen().update(frame)) {
        reportEnd();
        leave();
    } else if (!hasJoined_) {
        showJoining();
    } else if (visit_->screen().takeMenuRequest()) {
        menu_.openOverMatch(describeMatch());
    } else if (visit_->screen().takePanelRequest() && *matchBehind().panelTitle() != 0) {
        menu_.openPanel();
    } else if (bannerLeftS_ > 0) {
        bannerLeftS_ -= frame.seconds;
        if (!menu_.isOpen()) menu::showBanner(describeMatch(), Layout{frame.window});
    }
}

std::string Game::describeMatch() const {
    if (watch_)
        return cleanText(std::filesystem::path{watch_->recording().name()}.filename().string(),
                         maxLineCharacters);
    const Destination& destination = visit_->destination();
    const std::string& name = visit_->session().serverName();
    if (destination.isOnLan) {
        return fmt::format("You are hosting {} on port {}. Leaving ends it for everyone.", name,
                           destination.endpoint.port);
    }
    return destination.ownServer ? "A match against bots" : name + " at " + destination.endpoint.text();
}

void Game::noteFailure() {
    hasStartFailed_ = isFromFlags_;
    // Nobody is there to read the menu.
    if (isFromFlags_ && options_.duration) isOver_ = true;
}

void Game::reportEnd() {
    const Session& session = visit_->session();
    spdlog::error("{}", session.endReason());
    noteFailure();
    if (hasJoined_) {
        menu_.reportMatchEnded("Disconnected. " + session.endReason());
    } else if (session.wasAskedForPassword() && session.serverName().empty() &&
               !visit_->destination().ownServer) {
        menu_.askForPassword(session.endReason());
    } else {
        menu_.reportFailure("Could not join " + visit_->destination().endpoint.text() + ". " +
                            session.endReason());
    }
}

void Game::leave() {
    lastSummary_ = summary();
    if (visit_) goodbyes_.push_back(visit_->leave());
    visit_.reset();
    watch_.reset();
    recording_ = {};
    hasJoined_ = false;
    sincePauseS_.reset();
    if (destination_.valid() && isStartingServer_) {
        // The server is stopped as soon as it has started.
        goodbyes_.push_back(std::async(std::launch::async, [starting = std::move(destination_)]() mutable {
            std::exchange(starting, {}).wait();
        }));
    }
    destination_ = {};
}

std::string Game::summary() {
    if (watch_) return watch_->summary().json();
    return visit_ ? visit_->screen().summary().json() : lastSummary_;
}

void Game::savePreferences() {
    try {
        preferences_.save();
    } catch (const std::exception& error) {
        hasSaveFailed_ = true;
        spdlog::warn("your settings were not saved: {}", error.what());
        menu_.tell(fmt::format("Your settings were not saved: {}", error.what()));
    }
}

bool Game::intercept(const Event& event) {
    if (menu_.intercept(event)) return true;
    if (event.type == Event::KeyPressed &&
        (event.key == Key::F11 || (event.key == Key::Enter && event.withAlt))) {
        bool& isFullScreen = preferences_.values().window.isFullScreen;
        isFullScreen = !isFullScreen;
        return true;
    }
    if (pressedPadButton(event) != padStartButton || menu_.isOpen()) return false;
    menu_.openOverMatch(describeMatch());
    return true;
}

void Game::handle(const Event& event) {
    if (matchScreen() != nullptr && (!menu_.isOpen() || event.type == Event::LostFocus))
        matchScreen()->handle(event);
}

void Game::repeat(Key key) {
    if (matchScreen() != nullptr && !menu_.isOpen()) matchScreen()->repeat(key);
}

bool Game::update(const FrameInfo& frame) {
    goodbyes_.remove_if(isDone<std::future<void>>);
    // The menu goes first, so that a wait which was cancelled is not shown again.
    const MenuWish wish = menu_.show(frame, matchBehind());
    std::visit([this](const auto& each) { grant(each); }, wish);
    if (menu_.takePageTurn() && !hasSaveFailed_) savePreferences();
    awaitDestination();
    awaitRecording();
    if (visit_) updateVisit(frame);
    if (watch_) updateWatch(frame);
    if (!hasJoined_ && !watch_) {
        if (!backdrop_) backdrop_.emplace(loadMap({}));
        backdrop_->update(frame.window, frame.seconds, menu_.isAtHome());
    }
    return !isOver_;
}

void Game::draw(sf::RenderTarget& target, Painter& painter) {
    if (hasJoined_ || watch_) {
        matchScreen()->draw(target, painter);
    } else if (backdrop_) {
        backdrop_->draw(target, painter);
    }
}

}  // namespace seeker

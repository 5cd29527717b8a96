#pragma once

#include <future>
#include <list>

#include "client/app/visit.hpp"
#include "client/app/watch_screen.hpp"
#include "client/menu/menu.hpp"
#include "client/menu/menu_backdrop.hpp"

namespace seeker {

/// Leads from the menu to a match and back. Whatever can take long happens on other threads.
class Game final : public Screen {
public:
    /// All three must outlive it; the log may be null.
    Game(const PlayOptions& options, PreferencesFile& preferences, VisitLogs logs);
    /// Waits for goodbyes, and for a server of the player's own to stop.
    ~Game() override;

    /// Skips the menu, for a match that flags asked for.
    void start(Destination destination);
    /// The same for the server that --connect named.
    void startJoining();
    /// The recording must have ticks.
    void watch(std::shared_ptr<const Recording> recording, double fromSecond);

    [[nodiscard]] bool intercept(const Event& event) override;
    void handle(const Event& event) override;
    void repeat(Key key) override;
    [[nodiscard]] bool update(const FrameInfo& frame) override;
    void draw(sf::RenderTarget& target, Painter& painter) override;

    /// Of the latest match, as JSON; empty if there was none.
    [[nodiscard]] std::string summary();
    [[nodiscard]] bool isJoining() const { return (visit_ || destination_.valid()) && !hasJoined_; }
    /// Whether the match that flags asked for has failed, and none has been tried since.
    [[nodiscard]] bool hasStartFailed() const { return hasStartFailed_; }
    /// A failure is logged and shown.
    void savePreferences();

private:
    void grant(std::monostate /*nothing*/) {}
    void grant(const HostWish& wish);
    void grant(const JoinWish& wish);
    void grant(const WatchWish& wish);
    void grant(const CommandWish& wish);
    void grant(LeaveWish /*wish*/) { leave(); }
    void grant(QuitWish /*wish*/) { isOver_ = true; }

    void awaitDestination();
    void awaitRecording();
    void updateWatch(const FrameInfo& frame);
    /// That of the visit or the recording; null if there is neither.
    [[nodiscard]] Screen* matchScreen();
    [[nodiscard]] std::filesystem::path recordFolder() const;
    void connect(Destination destination);
    void updateVisit(const FrameInfo& frame);
    void showJoining();
    [[nodiscard]] MatchBehind matchBehind();
    void hearAnswer();
    void pauseForMenu(float seconds);
    void reportEnd();
    void noteFailure();
    void leave();
    [[nodiscard]] std::string describeMatch() const;

    const PlayOptions& options_;
    PreferencesFile& preferences_;
    VisitLogs logs_;
    Menu menu_;
    std::optional<MenuBackdrop> backdrop_;

    SessionOptions session_;
    /// Valid while a name is looked up or a server starts.
    std::future<Destination> destination_;
    bool isStartingServer_ = false;
    std::optional<Visit> visit_;
    bool hasJoined_ = false;
    /// Valid while one is being opened.
    std::future<std::shared_ptr<const Recording>> recording_;
    std::optional<WatchScreen> watch_;
    float bannerLeftS_ = 0;
    /// To the latest command from the host's panel.
    std::future<CommandResult> answer_;
    /// Set once a pause has been asked for the menu's sake.
    std::optional<float> sincePauseS_;
    /// Of the matches that were left.
    std::list<std::future<void>> goodbyes_;
    std::string lastSummary_;
    bool isFromFlags_ = false;
    bool hasStartFailed_ = false;
    /// Then it is tried again only at the end.
    bool hasSaveFailed_ = false;
    bool isOver_ = false;
};

}  // namespace seeker

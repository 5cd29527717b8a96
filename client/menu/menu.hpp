#pragma once

#include <utility>
#include <variant>

#include "client/menu/lan_page.hpp"
#include "client/menu/map_chooser.hpp"
#include "client/menu/recordings_page.hpp"
#include "client/menu/settings_page.hpp"
#include "client/session/session.hpp"
#include "client/ui/frame_info.hpp"
#include "server/host/local_server.hpp"

namespace seeker {

struct HostWish {
    MatchChoices match;
    /// Otherwise only this machine can join.
    bool isOnLan = false;
    std::string name;
    std::string password;
};

struct JoinWish {
    /// HOST[:PORT].
    std::string address;
    std::string password;
    bool isSpectator = false;
};

struct WatchWish {
    std::filesystem::path file;
};

/// Gives up the match, or the wait for one.
struct LeaveWish {};
struct QuitWish {};
/// For the player's own server.
struct CommandWish {
    std::string line;
};
using MenuWish =
    std::variant<std::monostate, HostWish, JoinWish, WatchWish, LeaveWish, QuitWish, CommandWish>;

/// The match that the menu is opened over.
struct MatchBehind {
    /// Null if there is none.
    Session* session = nullptr;
    /// Null unless the player hosts it.
    LocalServer* server = nullptr;
    /// Nobody else can join.
    bool isAlone = false;
    /// Then it has no session.
    bool isWatched = false;

    /// Of the host's panel or the vote; empty if it has neither.
    [[nodiscard]] const char* panelTitle() const {
        if (server != nullptr) return "Host's panel";
        const bool mayVote = session != nullptr && session->ownRecord() != nullptr;
        return mayVote && !session->ballot().maps.empty() ? "Vote" : "";
    }
};

/// The pages and the ways between them. It edits the preferences, speaks for the player in a lobby, and
/// leaves all else to its owner.
class Menu {
public:
    /// The preferences must outlive the menu. `joining` fills in the pages until the player changes them.
    Menu(Preferences& preferences, JoinWish joining, std::filesystem::path recordingsFolder);

    [[nodiscard]] bool isOpen() const { return page_ != Page::Closed; }
    [[nodiscard]] bool isAtHome() const { return page_ == Page::Home; }
    /// Whether a page has been left since the last call: the time to save what was changed on it.
    [[nodiscard]] bool takePageTurn() { return std::exchange(hasTurnedPage_, false); }

    /// Takes Esc, a gamepad's B and a key that is being bound. True if the event was one of them.
    [[nodiscard]] bool intercept(const Event& event);
    /// Call it within a frame of the Gui.
    [[nodiscard]] MenuWish show(const FrameInfo& frame, MatchBehind match);

    /// `share` runs from 0 to 1.
    void showProgress(std::string step, float share);
    void close() { turnTo(Page::Closed); }
    void openOverMatch(std::string description);
    /// The host's panel or the vote.
    void openPanel() { turnTo(Page::Panel); }
    /// Stays on the page until the player leaves it.
    void tell(std::string notice) { notice_ = std::move(notice); }
    /// Returns to where the player asked for the match.
    void reportFailure(std::string reason);
    void reportMatchEnded(std::string reason);
    /// `refusal` is shown if a password was tried.
    void askForPassword(std::string refusal);

private:
    enum class Page : std::uint8_t {
        Closed,
        Home,
        Practice,
        Host,
        Lan,
        Join,
        Password,
        Recordings,
        Settings,
        Waiting,
        OverMatch,
        Panel
    };

    void turnTo(Page page);
    void goBack();
    /// The notice, then Back and a button that goes on. True when that one is pressed.
    [[nodiscard]] bool showFooter(std::string_view action, bool isDefault);
    void showNotice() const;

    void showHome(Time now);
    void showPractice();
    void showHost();
    void showLan(Time now);
    void showJoin();
    void showPassword();
    void showRecordings();
    void showSettings();
    void showWaiting();
    void showOverMatch(const MatchBehind& match);
    void showMatchButtons(const MatchBehind& match);
    void showPanel(const MatchBehind& match);
    void chooseMatch(MatchChoices& match);
    void showRole();

    Preferences& preferences_;
    Page page_ = Page::Home;
    Page shownPage_ = Page::Closed;
    /// Where the settings, the wait and the password were reached from.
    Page origin_ = Page::Home;
    bool hasTurnedPage_ = false;
    MenuWish wish_;
    std::string notice_;
    /// What is being waited for, or played.
    std::string status_;
    float progress_ = 0;
    JoinWish joining_;
    /// From the command line; offered to every server that is joined.
    std::string givenPassword_;
    std::string hostedPassword_;
    std::filesystem::path recordingsFolder_;
    RecordingsPage recordings_;
    LanPage lan_;
    MapChooser maps_;
    SettingsPage settings_{preferences_};
};

}  // namespace seeker

#pragma once

#include <utility>
#include <variant>

#include "client/menu/lan_page.hpp"
#include "client/menu/settings_page.hpp"
#include "client/ui/frame_info.hpp"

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

/// Gives up the match, or the wait for one.
struct LeaveWish {};
struct QuitWish {};
using MenuWish = std::variant<std::monostate, HostWish, JoinWish, LeaveWish, QuitWish>;

/// The pages and the ways between them. It edits the preferences, and leaves all else to its owner.
class Menu {
public:
    /// The preferences must outlive the menu. `joining` fills in the pages until the player changes them.
    Menu(Preferences& preferences, JoinWish joining);

    [[nodiscard]] bool isOpen() const { return page_ != Page::Closed; }
    [[nodiscard]] bool isAtHome() const { return page_ == Page::Home; }
    /// Whether a page has been left since the last call: the time to save what was changed on it.
    [[nodiscard]] bool takePageTurn() { return std::exchange(hasTurnedPage_, false); }

    /// Takes Esc, a gamepad's B and a key that is being bound. True if the event was one of them.
    [[nodiscard]] bool intercept(const Event& event);
    /// Call it within a frame of the Gui.
    [[nodiscard]] MenuWish show(const FrameInfo& frame);

    /// `share` runs from 0 to 1.
    void showProgress(std::string step, float share);
    void close() { turnTo(Page::Closed); }
    void openOverMatch(std::string description);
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
        Settings,
        Waiting,
        OverMatch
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
    void showSettings();
    void showWaiting();
    void showOverMatch();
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
    LanPage lan_;
    SettingsPage settings_{preferences_};
};

}  // namespace seeker

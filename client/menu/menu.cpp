#include "client/menu/menu.hpp"

#include <fmt/core.h>
#include <imgui.h>
#include <spdlog/spdlog.h>

#include "client/input/event_filter.hpp"
#include "client/menu/host_page.hpp"
#include "client/menu/menu_widgets.hpp"
#include "client/menu/vote_page.hpp"
#include "client/ui/gui.hpp"
#include "client/ui/imgui_versions.hpp"
#include "shared/content/names.hpp"
#include "shared/content/player_text.hpp"
#include "shared/maps/maps.hpp"
#include "shared/program/common_settings.hpp"

namespace seeker {
namespace {

constexpr int mostBotsOffered = 31;
constexpr unsigned gamepadBackButton = 1;
constexpr int maxNoticeCharacters = 400;
constexpr std::array<std::string_view, 2> roleLabels{"Play", "Watch"};

template <class Choice>
void choose(std::string_view name, std::span<const std::string_view> labels, Choice& value) {
    if (const auto pressed = menu::choice(name, labels, static_cast<std::size_t>(value)))
        value = static_cast<Choice>(*pressed);
}

bool bigButton(std::string_view words, bool isDefault = false) {
    return menu::button({.words = words, .isDefault = isDefault, .height = 46, .align = Align::Left});
}

}  // namespace

Menu::Menu(Preferences& preferences, JoinWish joining, std::filesystem::path recordingsFolder)
    : preferences_(preferences),
      joining_(std::move(joining)),
      givenPassword_(joining_.password),
      hostedPassword_(joining_.password),
      recordingsFolder_(std::move(recordingsFolder)) {}

void Menu::turnTo(Page page) {
    const bool isDetour = page == Page::Settings || page == Page::Waiting;
    if (isDetour && page_ != Page::Waiting && page_ != Page::Password) origin_ = page_;
    page_ = page;
    hasTurnedPage_ = true;
    // The very next key is for the match.
    if (page == Page::Closed) ImGui::SetWindowFocus(nullptr);
    if (page == Page::Recordings) recordings_.list(recordingsFolder_);
    notice_.clear();
    settings_.stopBinding();
}

void Menu::goBack() {
    if (page_ == Page::Waiting) wish_ = LeaveWish{};
    if (page_ == Page::Waiting || page_ == Page::Settings || page_ == Page::Password) {
        turnTo(origin_);
    } else {
        turnTo(page_ == Page::OverMatch || page_ == Page::Panel ? Page::Closed : Page::Home);
    }
}

void Menu::showProgress(std::string step, float share) {
    if (page_ != Page::Waiting) turnTo(Page::Waiting);
    status_ = std::move(step);
    progress_ = share;
}

void Menu::openOverMatch(std::string description) {
    turnTo(Page::OverMatch);
    status_ = std::move(description);
}

void Menu::reportFailure(std::string reason) {
    turnTo(origin_);
    tell(std::move(reason));
}

void Menu::reportMatchEnded(std::string reason) {
    turnTo(Page::Home);
    tell(std::move(reason));
}

void Menu::askForPassword(std::string refusal) {
    turnTo(Page::Password);
    if (!std::exchange(joining_.password, {}).empty()) tell(std::move(refusal));
}

bool Menu::intercept(const Event& event) {
    if (settings_.intercept(event)) return true;
    const PadButton padButton = pressedPadButton(event);
    const Bindings& bindings = preferences_.bindings;
    const bool isPanelKey =
        event.type == Event::KeyPressed && bindings.userOf(bindings.buttonOf(event)) == Action::MatchPanel;
    const bool isBack = isEscape(event) || padButton == gamepadBackButton ||
                        (padButton == padStartButton && page_ == Page::OverMatch) ||
                        ((padButton == padStartButton || isPanelKey) && page_ == Page::Panel);
    if (!isOpen() || !isBack) return false;
    goBack();
    return true;
}

MenuWish Menu::show(const FrameInfo& frame, MatchBehind match) {
    if (page_ == Page::Panel && *match.panelTitle() == 0 &&
        (match.session == nullptr || match.session->state() == SessionState::Playing))
        close();
    const bool isPaused = match.isWatched || (match.isAlone && match.session != nullptr &&
                                              !match.session->match().standing.isLobby);
    const auto card = [&](const menu::Card& look, const std::function<void()>& fill) {
        if (std::exchange(shownPage_, page_) != page_) spdlog::info("menu: {}", look.title);
        menu::showCard(look, Layout{frame.window}, fill);
    };
    // clang-format off
    switch (page_) {
        case Page::Closed: shownPage_ = page_; break;
        case Page::Home: card({"Home", 440, false}, [&] { showHome(frame.now); }); break;
        case Page::Practice: card({"Play against bots", 1040}, [&] { showPractice(); }); break;
        case Page::Host: card({"Host a game", 1040}, [&] { showHost(); }); break;
        case Page::Lan: card({"LAN games", 1000}, [&] { showLan(frame.now); }); break;
        case Page::Join: card({"Join by address"}, [&] { showJoin(); }); break;
        case Page::Password: card({"This game has a password"}, [&] { showPassword(); }); break;
        case Page::Recordings: card({"Recordings", 1100}, [&] { showRecordings(); }); break;
        case Page::Settings: card({"Settings", 1180}, [&] { showSettings(); }); break;
        case Page::Waiting: card({"Getting ready"}, [&] { showWaiting(); }); break;
        case Page::OverMatch: card({isPaused ? "Paused" : "The match goes on", 520}, [&] { showOverMatch(match); }); break;
        case Page::Panel: card({match.server != nullptr ? "Host's panel" : "Vote", 1160}, [&] { showPanel(match); }); break;
    }
    // clang-format on
    return std::exchange(wish_, {});
}

void Menu::showNotice() const {
    if (!notice_.empty()) menu::text(cleanText(notice_, maxNoticeCharacters), palette::orangeTeam);
}

bool Menu::showFooter(std::string_view action, bool isDefault) {
    showNotice();
    menu::gap();
    if (menu::button({.words = "Back", .widthPx = menu::toPixels(150), .height = 46})) goBack();
    ImGui::SameLine();
    return menu::button({.words = action, .isLit = true, .isDefault = isDefault, .height = 46});
}

void Menu::showRole() {
    choose("Join to", roleLabels, joining_.isSpectator);
}

void Menu::showHome(Time now) {
    if (bigButton("Play against bots", true)) turnTo(Page::Practice);
    if (bigButton("Host a game")) turnTo(Page::Host);
    if (bigButton("Find LAN games")) {
        turnTo(Page::Lan);
        lan_.search(now);
    }
    if (bigButton("Join by address")) turnTo(Page::Join);
    if (bigButton("Recordings")) turnTo(Page::Recordings);
    if (bigButton("Settings")) turnTo(Page::Settings);
    if (bigButton("Quit")) wish_ = QuitWish{};
    if (notice_.empty()) {
        const std::optional<Action> lost = preferences_.bindings.firstLeftWithoutAKey(preferences_.keyCaps);
        menu::text(lost ? fmt::format("\"{}\" has no key; see Settings.",
                                      allActions()[static_cast<std::size_t>(*lost)].label)
                        : "You fly as " + preferences_.name);
        return;
    }
    // The panels' small font leaves room for a long reason.
    gui::pushFont(fontFor(FontRole::Panel));
    showNotice();
    ImGui::PopFont();
}

void Menu::chooseMatch(MatchChoices& match) {
    std::vector<MapChooser::Offer> offers;
    for (const std::string_view name : builtInMapNames()) offers.push_back({std::string{name}});
    const std::string title = mapTitle({match.map});
    // A file, which a flag named.
    if (describeBuiltInMap(match.map).empty()) offers.push_back({title});
    if (const auto pressed = maps_.show(offers, title); pressed && *pressed < builtInMapNames().size())
        match.map = offers[*pressed].title;
    choose("Mode", modeLabels, match.mode);
    menu::text(fmt::format("{} {}", factsOf(match.mode).summary, describeBuiltInMap(match.map)));
    menu::stepper("Bots", match.bots, mostBotsOffered);
    choose("Their skill", botSkillLabels, match.botSkill);
}

void Menu::showPractice() {
    chooseMatch(preferences_.practice);
    if (showFooter("Play", true)) wish_ = HostWish{preferences_.practice};
}

void Menu::showHost() {
    const std::string usualName = cleanText(preferences_.name + "'s game", maxNameCharacters);
    menu::field({"Game's name", usualName.c_str()}, preferences_.hostedName);
    preferences_.hostedName = cleanText(preferences_.hostedName, maxNameCharacters);
    menu::field({.name = "Password", .hint = "None", .isSecret = true}, hostedPassword_);
    chooseMatch(preferences_.hosting);
    menu::text("Others on your network join with \"Find LAN games\".");
    if (!showFooter("Start", true)) return;
    wish_ = HostWish{preferences_.hosting, true,
                     preferences_.hostedName.empty() ? usualName : preferences_.hostedName, hostedPassword_};
}

void Menu::showLan(Time now) {
    const std::optional<LanGame> picked = lan_.show(now);
    showRole();
    if (showFooter("Search again", lan_.isEmpty())) lan_.search(now);
    if (!picked) return;
    joining_.address = picked->endpoint.text();
    joining_.password = givenPassword_;
    if (!picked->isCompatible()) {
        tell(picked->info.name + " runs another version of Seeker.");
    } else if (picked->info.hasPassword && givenPassword_.empty()) {
        origin_ = Page::Lan;
        turnTo(Page::Password);
    } else {
        wish_ = joining_;
    }
}

void Menu::showJoin() {
    const bool isEntered =
        menu::field({.name = "Address", .hint = "192.168.1.20, or name:port", .isDefault = true},
                    preferences_.lastAddress);
    preferences_.lastAddress = cleanText(preferences_.lastAddress, Preferences::maxAddressCharacters);
    showRole();
    if (!showFooter("Join", false) && !isEntered) return;
    joining_.address = preferences_.lastAddress;
    joining_.password = givenPassword_;
    wish_ = joining_;
}

void Menu::showPassword() {
    const bool isEntered =
        menu::field({.name = "Password", .isSecret = true, .isDefault = true}, joining_.password);
    if (showFooter("Join", false) || isEntered) wish_ = joining_;
}

void Menu::showRecordings() {
    if (std::optional<std::filesystem::path> file = recordings_.show()) wish_ = WatchWish{std::move(*file)};
    menu::toggle("Record mine", preferences_.recordsMatches);
    if (notice_.empty())
        menu::text("They are kept in " + cleanText(recordingsFolder_.string(), maxNoticeCharacters));
    if (showFooter("Look again", false)) recordings_.list(recordingsFolder_);
}

void Menu::showSettings() {
    settings_.show();
    menu::gap();
    if (menu::button({.words = "Done", .isLit = true, .isDefault = true, .height = 46})) goBack();
}

void Menu::showWaiting() {
    menu::text(status_, palette::text);
    menu::progressBar(progress_);
    menu::gap();
    if (menu::button({.words = "Cancel", .isDefault = true, .height = 46})) goBack();
}

void Menu::showMatchButtons(const MatchBehind& match) {
    if (match.session == nullptr) return;
    Session& session = *match.session;
    const PlayerRecord* own = session.ownRecord();
    const Standing& standing = session.match().standing;
    if (own != nullptr && standing.isLobby && bigButton(own->isReady ? "Wait, not yet" : "I am ready")) {
        session.toggleReady();
        close();
    }
    if (own != nullptr && standing.sides() == Sides::Two && (standing.isLobby || !match.isAlone) &&
        bigButton(own->team == Team::Blue ? "Join Orange" : "Join Blue")) {
        session.changeTeam();
        close();
    }
    if (*match.panelTitle() != 0 && bigButton(match.panelTitle())) openPanel();
    if (bigButton(preferences_.recordsMatches ? "Stop recording" : "Record matches")) {
        preferences_.recordsMatches = !preferences_.recordsMatches;
        close();
    }
}

void Menu::showPanel(const MatchBehind& match) {
    Session& session = *match.session;
    if (match.server != nullptr) {
        if (auto line = showHostPage(match.server->overview(), session, maps_, match.isAlone)) {
            if (*line == "start" || *line == "restart") close();
            wish_ = CommandWish{std::move(*line)};
        }
    } else if (const auto vote = showVotePage(session.ballot(), session.match().standing.isLobby, maps_)) {
        session.ask({.vote = *vote});
    }
    if (menu::button({.words = "Done", .isLit = true, .isDefault = true, .height = 46})) close();
    if (match.server != nullptr)
        menu::text(notice_.empty() ? "Another map or mode ends this match. 0 lifts a limit." : notice_);
}

void Menu::showOverMatch(const MatchBehind& match) {
    menu::text(status_);
    showNotice();
    menu::gap();
    showMatchButtons(match);
    if (bigButton("Resume", true)) close();
    if (bigButton("Settings")) turnTo(Page::Settings);
    if (bigButton(match.isWatched ? "Stop watching" : "Leave the match")) {
        wish_ = LeaveWish{};
        turnTo(match.isWatched ? Page::Recordings : Page::Home);
    }
    if (bigButton("Quit")) wish_ = QuitWish{};
}

}  // namespace seeker

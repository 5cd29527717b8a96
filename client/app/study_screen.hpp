#pragma once

#include "client/app/match_screen.hpp"
#include "client/lab/study/sitting.hpp"
#include "client/menu/menu_backdrop.hpp"
#include "client/menu/study_pages.hpp"

namespace seeker {

/// Leads a participant from the instructions through the trials and their questions. The autopilot only
/// flies.
class StudyScreen final : public Screen {
public:
    /// Both must outlive it.
    StudyScreen(Sitting& sitting, const Preferences& preferences);

    [[nodiscard]] bool intercept(const Event& event) override;
    void handle(const Event& event) override;
    [[nodiscard]] bool update(const FrameInfo& frame) override;
    void draw(sf::RenderTarget& target, Painter& painter) override;

    [[nodiscard]] bool hasUnsavedResult() const { return page_ == Page::Unsaved; }

private:
    enum class Page : std::uint8_t { Welcome, Ready, Flying, Paused, TimeUp, Question, Unsaved, Done };

    /// The practice, or a trial.
    struct Round {
        std::unique_ptr<LiveTrial> trial;
        /// 0 for the practice.
        std::size_t number = 0;
        std::unique_ptr<MatchScreen> screen;
        /// The first frames load the picture, which is no part of the trial.
        int framesBeforeStart = 2;
    };

    [[nodiscard]] bool isAutopilot() const { return sitting_.data().enrolment.isAutopilot; }
    void turnTo(Page page);
    /// To whatever the folder says is next.
    void goOn();
    void start(std::size_t number);
    void fly(const FrameInfo& frame);
    void endRound();
    /// If that fails, it is kept for another try.
    void store(std::function<void()> write, Page next);
    /// False once the participant leaves.
    [[nodiscard]] bool showPage(const Layout& layout);
    void askQuestion(const Layout& layout);

    Sitting& sitting_;
    const Preferences& preferences_;
    MenuBackdrop backdrop_;
    Page page_ = Page::Welcome;
    float pageAgeS_ = 0;
    std::optional<Round> round_;
    Time lastFrameAt_{};
    /// Chosen, but not yet confirmed.
    std::optional<int> rating_;
    bool isRatingConfirmed_ = false;
    std::function<void()> retry_;
    std::string failure_;
};

}  // namespace seeker

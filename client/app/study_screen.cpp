#include "client/app/study_screen.hpp"

#include <spdlog/spdlog.h>

#include "client/input/event_filter.hpp"
#include "shared/maps/maps.hpp"
#include "shared/program/setting_fields.hpp"

namespace seeker {
namespace {

/// Hands are still on the weapons' digits and on fire when a trial ends, and must not answer its question.
constexpr float handsOffS = 1.5F;
constexpr auto studyPageNames = std::to_array<std::string_view>(
    {"welcome", "ready", "flying", "paused", "time is up", "question", "not saved", "done"});

std::optional<int> digitOf(const Event& event) {
    if (event.type != Event::KeyPressed) return std::nullopt;
    for (const auto& [key, zero] :
         {std::pair{event.key, Key::Num0}, {event.place, Key::Num0}, {event.key, Key::Numpad0}}) {
        const int digit = static_cast<int>(key) - static_cast<int>(zero);
        if (digit >= 1 && digit <= highestRating) return digit;
    }
    return std::nullopt;
}

}  // namespace

StudyScreen::StudyScreen(Sitting& sitting, const Preferences& preferences)
    : sitting_(sitting), preferences_(preferences), backdrop_(loadMap({})) {
    sitting.data().trials.empty() && !isAutopilot() ? turnTo(Page::Welcome) : goOn();
}

void StudyScreen::turnTo(Page page) {
    page_ = page;
    pageAgeS_ = 0;
    rating_.reset();
    isRatingConfirmed_ = false;
    if (page == Page::Flying) closeStudyPages();
    spdlog::info("study: {}, {} of {} trials done", fields::nameAmong(studyPageNames, page),
                 sitting_.data().trials.size(), sitting_.study().trialCount());
}

void StudyScreen::goOn() {
    if (sitting_.unratedTrial()) return turnTo(Page::Question);
    turnTo(sitting_.isComplete() ? Page::Done : Page::Ready);
}

bool StudyScreen::intercept(const Event& event) {
    if (round_ && !isAutopilot() && (isEscape(event) || pressedPadButton(event) == padStartButton)) {
        round_->screen->handle({.type = Event::LostFocus});
        turnTo(page_ == Page::Flying ? Page::Paused : Page::Flying);
        return true;
    }
    if (page_ != Page::Question) return false;
    if (const std::optional<int> digit = digitOf(event)) {
        rating_ = digit;
        return true;
    }
    // Without a choice, Enter is for the button that has the focus.
    const bool confirms = rating_ && event.type == Event::KeyPressed && event.key == Key::Enter;
    isRatingConfirmed_ = isRatingConfirmed_ || confirms;
    return confirms;
}

void StudyScreen::handle(const Event& event) {
    if (page_ == Page::Flying) round_->screen->handle(event);
}

void StudyScreen::start(std::size_t number) {
    std::unique_ptr<LiveTrial> trial = number == 0 ? sitting_.startPractice() : sitting_.startTrial(number);
    auto screen = std::make_unique<MatchScreen>(trial->session(), preferences_,
                                                MatchScreen::Options{.hasAutopilot = isAutopilot()});
    round_.emplace(Round{std::move(trial), number, std::move(screen)});
    turnTo(Page::Flying);
}

void StudyScreen::fly(const FrameInfo& frame) {
    LiveTrial& trial = *round_->trial;
    const bool moves = page_ == Page::Flying && round_->framesBeforeStart == 0;
    round_->framesBeforeStart = std::max(round_->framesBeforeStart - 1, 0);
    if (moves) trial.advance(frame.now - lastFrameAt_);
    round_->screen->setTimeLeft(trial.timeLeft());
    std::ignore = round_->screen->update({trial.now(), moves ? frame.seconds : 0, frame.window});
    if (trial.isOver()) endRound();
}

void StudyScreen::endRound() {
    const TrialOutcome outcome = round_->trial->finish();
    const std::size_t number = round_->number;
    const std::string view = fields::nameAmong(viewNames, round_->screen->view());
    round_.reset();
    if (number == 0) return turnTo(Page::TimeUp);
    store([this, number, outcome, view] { sitting_.save(number, outcome, view); }, Page::TimeUp);
}

void StudyScreen::store(std::function<void()> write, Page next) {
    try {
        write();
        next == Page::TimeUp && !isAutopilot() ? turnTo(next) : goOn();
    } catch (const std::runtime_error& error) {
        if (isAutopilot()) throw;
        spdlog::error("{}", error.what());
        failure_ = error.what();
        retry_ = [this, write = std::move(write), next] { store(write, next); };
        turnTo(Page::Unsaved);
    }
}

bool StudyScreen::update(const FrameInfo& frame) {
    pageAgeS_ += frame.seconds;
    if (page_ == Page::TimeUp && pageAgeS_ >= handsOffS) goOn();
    if (isAutopilot() && page_ == Page::Ready) start(sitting_.data().nextTrial().value());
    const bool goesOn = showPage(Layout{frame.window});
    if (round_) fly(frame);
    if (!round_) backdrop_.update(frame.window, frame.seconds, false);
    lastFrameAt_ = frame.now;
    return goesOn && !(isAutopilot() && page_ == Page::Done);
}

bool StudyScreen::showPage(const Layout& layout) {
    const Study& study = sitting_.study();
    const std::size_t next = sitting_.data().nextTrial().value_or(0);
    const bool hasPractice = study.practiceLength > Time{};
    StudyChoice choice = StudyChoice::None;
    switch (page_) {
        case Page::Welcome: {
            const Controls controls{preferences_.bindings, &preferences_.keyCaps};
            choice =
                showStudyWelcome({study.instructions, study.trialCount(), study.trialLength, hasPractice},
                                 controls.trialHints(), layout);
            if (choice == StudyChoice::GoOn) hasPractice ? start(0) : goOn();
            break;
        }
        case Page::Ready:
            choice = showNextTrial(next, study.trialCount(), layout);
            if (choice == StudyChoice::GoOn) start(next);
            break;
        case Page::Paused:
            choice = showTrialPaused(layout);
            if (choice == StudyChoice::GoOn) turnTo(Page::Flying);
            break;
        case Page::Unsaved:
            choice = showUnsaved(failure_, layout);
            if (choice == StudyChoice::GoOn) std::exchange(retry_, {})();
            break;
        case Page::TimeUp:
            showTimeUp(layout);
            break;
        case Page::Question:
            askQuestion(layout);
            break;
        case Page::Done:
            choice = showThanks(layout);
            break;
        case Page::Flying:
            break;
    }
    return choice != StudyChoice::Leave;
}

void StudyScreen::askQuestion(const Layout& layout) {
    const Study& study = sitting_.study();
    const bool isPressed =
        showQuestion({study.question, study.lowest, study.highest, highestRating}, rating_, layout);
    if (!rating_ || !(isPressed || isRatingConfirmed_)) return;
    store([this, number = sitting_.unratedTrial().value(),
           rating = *rating_] { sitting_.rate(number, rating); },
          Page::Ready);
}

void StudyScreen::draw(sf::RenderTarget& target, Painter& painter) {
    round_ ? round_->screen->draw(target, painter) : backdrop_.draw(target, painter);
}

}  // namespace seeker
